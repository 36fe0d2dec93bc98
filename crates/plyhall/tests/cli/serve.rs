//! The server as a client meets it: its guards and its limits. The page is tested in `crates/web/browser`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::{Value, json};
use ureq::{Agent, Body, http::Response};

use crate::run::{BINARY, Folder, eventually, run};

struct Server {
    child: Child,
    url: String,
    agent: Agent,
    folder: Folder,
}

impl Server {
    fn start() -> Self {
        let (folder, mut command) = (Folder::new(), Command::new(BINARY));
        command.args(["serve", "--port", "0"]).current_dir(folder.path()).env("PLYHALL_DATA", folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_idle_connections(0)
            .build()
            .into();
        Self { child, url, agent, folder }
    }

    fn post(&self, route: &str, body: &Value) -> Response<Body> {
        self.agent.post(format!("{}api/{route}", self.url)).send(body.to_string()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, route: &str, body: Value, status: u16, cause: &str) {
        let mut response = self.post(route, &body);
        let text = response.body_mut().read_to_string().unwrap();
        assert!(response.status() == status && text.contains(cause), "{} {text}", response.status());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    let status = |path: &str, name: &str, value: &str| {
        server
            .agent
            .get(format!("{}{path}", server.url))
            .header(name, value)
            .call()
            .unwrap()
            .status()
            .as_u16()
    };
    for (name, value, expected) in [
        ("host", "127.0.0.1:9", 200),
        ("host", "elsewhere.invalid", 403),
        ("host", "localhost.elsewhere.invalid:80", 403),
        ("origin", server.url.trim_end_matches('/'), 200),
        ("origin", "http://localhost:9", 403),
        ("origin", "null", 403),
        ("sec-fetch-site", "cross-site", 403),
    ] {
        assert_eq!(status("api/catalog", name, value), expected, "{name}: {value}");
    }
    assert_eq!(status("", "sec-fetch-site", "cross-site"), 200, "a link from a course's site must open");
    server.folder.write("secret.js", "secret\n".repeat(99));
    assert_eq!(status("secret.js", "accept", "*/*"), 404);

    let port = server.url.trim_end_matches('/').rsplit(':').next().unwrap();
    run(&format!("serve --port {port}"), "").refused("is in use");
    server.folder.run("serve --port 0 --db secret.js").refused("not a Plyhall results database");
}

#[test]
fn no_request_starts_a_program_or_names_a_file() {
    let server = Server::start();
    for player in ["call:touch started", "file:player.toml", "ugi:touch started"] {
        server.refuses("think", json!({ "link": { "first": player } }), 400, "there is no computer player");
    }
    server.refuses(
        "tetris",
        json!({ "game": "tetris", "player": "json:touch started" }),
        400,
        "no Tetris player",
    );
    server.refuses("game", json!({ "command": "save" }), 400, "unknown variant");
    server.refuses("game", json!({ "move": "save started" }), 400, "column");
    assert_eq!(std::fs::read_dir(server.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_request_past_a_limit_is_refused_with_the_cause() {
    let server = Server::start();
    server.refuses("game", json!({ "link": { "moves": "1.".repeat(132_000) } }), 413, "256 KB");
    server.refuses("think", json!({ "link": { "time": "31" } }), 400, "at most 30 seconds");
    server.refuses("think", json!({ "link": { "first": "minimax:depth=129" } }), 400, "1 to 128");
    server.refuses("analyse", json!({ "time": "1e9" }), 400, "out of range");
    server.refuses("trace", json!({ "depth": "9", "method": "minimax" }), 400, "1 to 8");
    server.refuses(
        "trace",
        json!({ "link": { "game": "cohcoh:n=100,k=5" }, "depth": "8", "method": "ordered" }),
        400,
        "60 boards",
    );
    server.refuses("game", json!({ "picks": [96] }), 400, "off the board");
    server.refuses("game", json!({ "ply": "1" }), 400, "the ply");
    server.refuses("game", json!({ "link": { "version": "2" } }), 400, "newer Plyhall");
    server.refuses("load", json!("no game"), 400, "not a saved game");
}

#[test]
fn fifty_clients_get_eight_searches_which_end_when_they_leave() {
    let (server, endless) = (Server::start(), json!({ "link": { "first": "best", "time": "30" } }));
    let responses: Vec<Response<Body>> = thread::scope(|scope| {
        let clients: Vec<_> = (0..50).map(|_| scope.spawn(|| server.post("think", &endless))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    let count = |status: u16| responses.iter().filter(|response| response.status() == status).count();
    assert_eq!((count(200), count(429)), (8, 42));
    assert_eq!(server.post("game", &json!({ "move": "4" })).status(), 200);
    drop(responses);

    // A paused game never ends by itself, so only its client's leaving can free its place.
    let tetris = json!({ "game": "tetris", "player": "human" });
    let paused = |response: Response<Body>| {
        let mut frames = BufReader::new(response.into_body().into_reader()).lines();
        let first: Value = serde_json::from_str(&frames.next().unwrap().unwrap()).unwrap();
        server.post(&format!("tetris/{}", first["id"].as_str().unwrap()), &json!({ "key": "pause" }));
        frames
    };
    let games: Vec<_> = (0..8).map(|_| paused(server.post("tetris", &tetris))).collect();
    server.refuses("tetris", tetris.clone(), 429, "8 games of Tetris");
    drop(games);
    eventually("a free place", || server.post("tetris", &tetris).status() == 200);
    assert_eq!(server.post("think", &endless).status(), 200);
}
