//! Taking connections, but only so many, so that a flood of them cannot use up the process's files.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    task::{AbortHandle, JoinSet},
};

/// macOS lets a process have 256 files open.
const MOST: usize = 100;

/// Before a request, and between two.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);

const AFTER_FAILURE: Duration = Duration::from_millis(100);

/// In the order that they are closed to make room.
const SILENT: usize = 0;
const BETWEEN_REQUESTS: usize = 1;
const BUSY: usize = 2;

/// Dropping this closes them all.
pub(super) async fn serve(listener: TcpListener, routes: Router) {
    let (mut tasks, mut open) = (JoinSet::new(), Vec::<(AbortHandle, Arc<AtomicUsize>)>::new());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILURE).await;
            continue;
        };
        while tasks.try_join_next().is_some() {}
        open.retain(|(task, _)| !task.is_finished());
        // The newcomer may be the health check, so it is the oldest of the idlest that goes.
        if let Some(idlest) =
            (0..open.len()).min_by_key(|&index| open[index].1.load(Relaxed)).filter(|_| open.len() >= MOST)
        {
            open.remove(idlest).0.abort();
            tasks.join_next().await;
        }
        let state = Arc::new(AtomicUsize::new(SILENT));
        open.push((tasks.spawn(converse(stream, routes.clone(), Arc::clone(&state))), state));
    }
}

async fn converse(stream: TcpStream, routes: Router, state: Arc<AtomicUsize>) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|request| {
        state.store(BUSY, Relaxed);
        let (reply, state) = (routes.call(request), Arc::clone(&state));
        async move { reply.await.inspect(|_| state.store(BETWEEN_REQUESTS, Relaxed)) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_SILENCE);
    http.serve_connection(TokioIo::new(stream), service).await.ok();
}
