use std::{
    io::Write,
    net::TcpStream,
    sync::mpsc,
    time::{Duration, Instant},
};

use super::*;
use crate::games::{Answer, GAMES, Unreadable};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

#[test]
fn a_closed_request_stops_its_solver_and_lets_the_next_one_through() {
    let (news, heard) = mpsc::channel();
    let endless: Solver = Box::new(move |_, budget| {
        let give_up = Instant::now() + PATIENCE;
        news.send("started").unwrap();
        while !budget.is_spent() && Instant::now() < give_up {
            std::thread::sleep(Duration::from_millis(5));
        }
        news.send(if budget.is_spent() { "cancelled" } else { "gave up" }).unwrap();
        Answer::Invalid(Unreadable::NoPageReader)
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("config.toml"), "").unwrap();
    let sites: Vec<_> = GAMES.iter().map(|game| (game.name(), game.site_config())).collect();
    let dashboard = Dashboard {
        settings: Settings::load(Some(&folder.path().join("config.toml")), &sites, &[]).unwrap(),
        farm: None,
        solvers: Mutex::new([("logic", Arc::new(endless))].into()),
        solving: Arc::new(Semaphore::new(1)),
    };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let server =
        runtime.block_on(Server::start("the dashboard", ([127, 0, 0, 1], 0).into(), routes(dashboard.into()))).unwrap();

    for _ in 0..2 {
        let mut request = TcpStream::connect(("127.0.0.1", server.root.port().unwrap())).unwrap();
        let headers = "host: 127.0.0.1\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: 8";
        write!(request, "POST /solve HTTP/1.1\r\n{headers}\r\n\r\npuzzle=x").unwrap();
        assert_eq!(heard.recv_timeout(PATIENCE), Ok("started"));
        drop(request);
        assert_eq!(heard.recv(), Ok("cancelled"));
    }
}
