//! Plain requests to a server that a test has started.

use std::net::TcpStream;

use reqwest::{Client, ClientBuilder, RequestBuilder, header::HeaderMap};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::Value;

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

#[expect(deprecated, reason = "the program has only this cryptography")]
pub fn client() -> ClientBuilder {
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().no_proxy().tls_certs_only([])
}

pub fn send(request: impl FnOnce(Client) -> RequestBuilder) -> reqwest::Result<Reply> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let reply = request(client().build()?).send().await?;
        Ok(Reply { status: reply.status().as_u16(), headers: reply.headers().clone(), text: reply.text().await? })
    })
}

pub fn get(url: &str) -> Reply {
    send(|client| client.get(url)).unwrap()
}

pub fn post(url: &str, form: &[(&str, &str)]) -> Reply {
    send(|client| client.post(url).form(form)).unwrap()
}

/// More silent connections than a process may usually have files open.
pub fn flood(url: &str) -> Vec<TcpStream> {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum.or(Some(4096)), ..files }).unwrap();
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    (0..1050).map(|_| TcpStream::connect(address).unwrap()).collect()
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("{}: {}", self.status, self.text))
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text.contains(words), "{words:?} is not in:\n{}", self.text);
        self
    }
}
