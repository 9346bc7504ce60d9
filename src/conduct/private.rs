//! Which addresses a page that a visitor has named may lead to: any on the internet, and those that the config lists.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ipnet::IpNet;
use url::Host;

/// Those that IANA does not mark as globally reachable, and multicast. Of IPv6, only 2000::/3 is the internet's.
const SPECIAL: [&str; 17] = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/3",
    "2001::/23",
    "2001:db8::/32",
    "2002::/16",
    "3fff::/20",
];

#[derive(Debug, thiserror::Error)]
pub enum Barred {
    #[error("no host is called {0}")]
    Unknown(String),
    #[error("{0} is a private address; to allow it, list it in the setting farm.private_pages")]
    Private(String),
}

fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        // NAT64 has an IPv4 address at its end.
        IpAddr::V6(ip) if ip.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            is_public(Ipv4Addr::from_bits(ip.to_bits() as u32).into())
        }
        IpAddr::V6(ip) if ip.segments()[0] >> 13 != 1 => false,
        ip => !SPECIAL.iter().any(|network| network.parse::<IpNet>().is_ok_and(|network| network.contains(&ip))),
    }
}

/// `place` is where the name `host` leads. An entry is a network, or a name or an address with or without a port.
fn is_allowed(host: &str, place: SocketAddr, listed: &[String]) -> bool {
    let (ip, port) = (place.ip().to_canonical(), place.port());
    let names = [host.to_owned(), format!("{host}:{port}"), ip.to_string(), SocketAddr::new(ip, port).to_string()];
    let lists = |entry: &String| {
        entry.parse::<IpNet>().is_ok_and(|network| network.contains(&ip))
            || names.iter().any(|name| name.eq_ignore_ascii_case(entry.trim()))
    };
    is_public(ip) || listed.iter().any(lists)
}

/// Where a host may be reached. Whoever connects must use these, as a name can lead elsewhere the next time.
pub async fn allowed_places(host: &str, port: u16, listed: &[String]) -> Result<Vec<SocketAddr>, Barred> {
    let places = match Host::parse(host) {
        Ok(Host::Ipv6(ip)) => vec![(ip, port).into()],
        _ => tokio::net::lookup_host((host, port)).await.map_err(|_| Barred::Unknown(host.to_owned()))?.collect(),
    };
    let allowed: Vec<_> = places.into_iter().filter(|&place| is_allowed(host, place, listed)).collect();
    if allowed.is_empty() { Err(Barred::Private(format!("{host}:{port}"))) } else { Ok(allowed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(host: &str, ip: &str, listed: &[&str]) -> bool {
        let listed: Vec<_> = listed.iter().map(|&entry| entry.to_owned()).collect();
        is_allowed(host, SocketAddr::new(ip.parse().unwrap(), 8080), &listed)
    }

    #[test]
    fn private_and_link_local_addresses_are_refused_however_they_are_written() {
        assert!(SPECIAL.iter().all(|network| network.parse::<IpNet>().is_ok()));
        let private = "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 \
            100.64.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd00:ec2::254 ff02::1 ::ffff:10.0.0.1 \
            ::ffff:169.254.169.254 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1::1";
        private.split_whitespace().for_each(|ip| assert!(!allows("example.org", ip, &[]), "{ip}"));
        let public = "11.0.0.1 172.15.255.255 172.32.0.1 169.255.0.1 ::ffff:11.0.0.1 64:ff9b::b00:1 2a00::1";
        public.split_whitespace().for_each(|ip| assert!(allows("example.org", ip, &[]), "{ip}"));
    }

    #[test]
    fn an_entry_allows_only_what_it_names() {
        for entry in ["NAS.lan", "nas.lan:8080", "192.168.1.7", "192.168.1.7:8080", "192.168.1.0/24"] {
            assert!(allows("nas.lan", "192.168.1.7", &[entry]), "{entry}");
        }
        for entry in ["lan", "nas.lan:80", "192.168.1.70", "192.168.1.7:808", "192.168.2.0/24", ""] {
            assert!(!allows("nas.lan", "192.168.1.7", &[entry]), "{entry}");
        }
        assert!(allows("[::1]", "::1", &["[::1]:8080"]) && allows("[::1]", "::1", &["::1"]));
    }
}
