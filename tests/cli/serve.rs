//! `fleetcheck serve`. Its routes and its page are tested beside the server.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::support::Folder;

#[test]
fn it_prints_its_address_offers_the_courses_fixtures_and_keeps_whole_traces() {
    let folder = Folder::new();
    folder
        .write(
            "fixtures/pond.yaml",
            "board: {rows: 1, cols: 2}\nships: [{id: a, length: 1, cells: [[0, 0]]}]",
        )
        .write("games/game-0001.jsonl", "mine");
    let mut server = folder
        .command("serve --port 0 --record games")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let line = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let port =
        line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/')).unwrap();

    let (mut stream, body, mut reply) = (
        TcpStream::connect(format!("127.0.0.1:{port}")).unwrap(),
        r#"{"fixture": "pond"}"#,
        String::new(),
    );
    write!(
        stream,
        "POST /api/games HTTP/1.0\r\nHost: localhost:{port}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let second = folder.run(&format!("serve --port {port}"));
    server.kill().and_then(|()| server.wait()).unwrap();

    assert!(reply.contains("tokens"), "{reply}");
    second.exits(2).says("--port 0");
    assert_eq!(folder.read("games/game-0001.jsonl"), "mine");
    folder.run("replay games/game-0002.jsonl").exits(1).says("pond").says("nothing was checked");
}
