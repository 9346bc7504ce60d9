//! A SOCKS proxy that keeps a browser off private addresses, wherever a page's redirects, frames and scripts lead.

use std::{net::SocketAddr, sync::Arc};

use anyhow::{Context, Result, ensure};
use fast_socks5::{ReplyError, Socks5Command, server::Socks5ServerProtocol};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
};

use super::private::allowed_places;

/// Stops when dropped.
pub struct Proxy {
    pub address: SocketAddr,
    _task: JoinSet<()>,
}

impl Proxy {
    /// It lets through the private addresses that are `listed`.
    pub async fn start(listen: SocketAddr, listed: &[String]) -> Result<Self> {
        let listener = TcpListener::bind(listen).await.with_context(|| format!("cannot listen on {listen}"))?;
        let (address, listed, mut task) = (listener.local_addr()?, Arc::<[String]>::from(listed), JoinSet::new());
        task.spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((browser, _)) = listener.accept().await {
                connections.spawn(relay(browser, Arc::clone(&listed)));
            }
        });
        Ok(Self { address, _task: task })
    }
}

async fn relay(browser: TcpStream, listed: Arc<[String]>) -> Result<()> {
    let (request, command, target) = Socks5ServerProtocol::accept_no_auth(browser).await?.read_command().await?;
    ensure!(command == Socks5Command::TCPConnect, "only TCP is passed on");
    let (host, port) = target.into_string_and_port();
    let places = allowed_places(&host, port, &listed).await.inspect_err(|why| tracing::debug!("{why}"));
    let Ok(mut site) = TcpStream::connect(&places.unwrap_or_default()[..]).await else {
        return Ok(request.reply_error(&ReplyError::ConnectionNotAllowed).await?);
    };
    let mut browser = request.reply_success(site.local_addr()?).await?;
    tokio::io::copy_bidirectional(&mut browser, &mut site).await?;
    Ok(())
}
