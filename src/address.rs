//! The address of a site or a server.

use std::{
    fmt,
    net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket},
    str::FromStr,
};

use serde::Deserialize;
use url::{Host, Position, Url};

/// As much as common servers take.
const MAX_BYTES: usize = 8 << 10;

/// A web address that others are built on. It ends in a slash, so joining keeps its whole path.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Address(pub Url);

#[derive(Debug, thiserror::Error)]
pub enum BadAddress {
    #[error("an address may be up to {} KiB", MAX_BYTES >> 10)]
    TooLong,
    #[error("{0:?} is not an address that starts with http:// or https://")]
    NotOnTheWeb(String),
    #[error("write a host and a port, as 127.0.0.1:8780")]
    NoSocket,
}

impl FromStr for Address {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        let mut url = web_url(text)?;
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        Ok(Self(url))
    }
}

impl TryFrom<String> for Address {
    type Error = BadAddress;

    fn try_from(text: String) -> Result<Self, BadAddress> {
        text.parse()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&shown(&self.0))
    }
}

impl Address {
    /// Unlike the whole address, this holds no password.
    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    pub fn contains(&self, url: &Url) -> bool {
        url.origin() == self.0.origin() && url.path().starts_with(self.0.path())
    }

    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            None => false,
        }
    }

    /// This machine's address as a server on another one sees it. Connecting a UDP socket sends nothing.
    pub fn interface_facing(&self) -> Option<IpAddr> {
        let peer = self.0.socket_addrs(|| None).ok()?.into_iter().min_by_key(SocketAddr::is_ipv6)?;
        let socket = UdpSocket::bind(if peer.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
        socket.connect(peer).and_then(|()| socket.local_addr()).map(|own| own.ip()).ok()
    }
}

/// An address without its password, for messages.
pub fn shown(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), &url[Position::BeforePath..])
}

pub fn web_url(text: &str) -> Result<Url, BadAddress> {
    if text.len() > MAX_BYTES {
        return Err(BadAddress::TooLong);
    }
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| BadAddress::NotOnTheWeb(text.to_owned()))
}

pub fn socket(text: &str) -> Result<SocketAddr, BadAddress> {
    let found = Some(text.trim()).filter(|text| text.len() <= MAX_BYTES).and_then(|text| text.to_socket_addrs().ok());
    found.and_then(|mut found| found.next()).ok_or(BadAddress::NoSocket)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mangle;

    #[test]
    fn a_damaged_address_is_refused_or_shown_as_itself_without_its_password() {
        mangle::check(&["http://me:pw@localhost:8780/logic//?a=1#b", "HTTPS://[::1]:443/é"], 2000, |text| {
            let Ok(address) = text.parse::<Address>() else { return false };
            let again: Address = address.to_string().parse().unwrap();
            assert!(again.contains(&address.0) && again.0.password().is_none());
            true
        });
        assert!(
            web_url(&format!("http://localhost/{}", "a".repeat(MAX_BYTES))).unwrap_err().to_string().contains("8 KiB")
        );
    }

    #[test]
    fn loopback_is_told_from_addresses_that_resemble_it() {
        let is_loopback = |address: &str| address.parse::<Address>().unwrap().is_loopback();
        for address in ["http://localhost:1", "http://127.0.0.2", "http://[::1]:80/logic", "http://arcade.localhost"] {
            assert!(is_loopback(address), "{address}");
        }
        for address in
            ["https://example.org", "http://localhost.example.org", "http://127.0.0.1.example.org", "http://192.0.2.1"]
        {
            assert!(!is_loopback(address), "{address}");
        }
    }
}
