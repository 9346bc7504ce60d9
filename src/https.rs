//! Where every HTTP client starts.

use reqwest::{Client, ClientBuilder};

pub fn client() -> ClientBuilder {
    prepare();
    Client::builder()
}

/// Gives all clients ring's cryptography, as reqwest's usual library takes a minute longer to build.
#[expect(deprecated, reason = "it has no post-quantum key exchange, which public pages do not need")]
pub fn prepare() {
    // It fails only if there is one already.
    let _ = rustls::crypto::ring::default_provider().install_default();
}
