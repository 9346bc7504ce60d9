//! Stopping in two steps: first no new round begins, then those in flight are cut off.

use std::time::Duration;

use anyhow::Result;
use tokio::{
    signal::unix::{SignalKind, signal},
    sync::mpsc,
};
use tokio_util::sync::CancellationToken;

#[derive(Debug, Clone)]
pub struct Stop {
    /// Cancelled by `abort` too.
    pub finish: CancellationToken,
    pub abort: CancellationToken,
}

impl Stop {
    /// SIGINT, SIGTERM and SIGHUP give the rounds in flight `grace` to finish. A second one gives none.
    pub fn on_signals(grace: Duration) -> Result<Self> {
        let abort = CancellationToken::new();
        let stop = Self { finish: abort.child_token(), abort };
        let (sender, mut received) = mpsc::unbounded_channel();
        let hangup = (!ignores_hangup()).then(SignalKind::hangup);
        for kind in [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup) {
            let (mut signals, sender) = (signal(kind)?, sender.clone());
            tokio::spawn(async move { while signals.recv().await.is_some() && sender.send(()).is_ok() {} });
        }
        let Self { finish, abort } = stop.clone();
        tokio::spawn(async move {
            received.recv().await;
            if !grace.is_zero() {
                finish.cancel();
                tracing::info!("stopping; rounds in flight have {} s (setting farm.grace)", grace.as_secs_f64());
                tokio::time::timeout(grace, received.recv()).await.ok();
            }
            abort.cancel();
        });
        Ok(stop)
    }
}

/// As under `nohup`, which a handler would undo. Only Linux can tell.
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals & 1 == 1)
}
