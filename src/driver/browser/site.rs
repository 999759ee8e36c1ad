//! This module serves one folder on loopback, and nothing outside it. We need a server because ES
//! modules do not load from a file.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio::sync::oneshot;

use crate::files::folder_of;

const MOST_SUB_FOLDERS: usize = 3;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The browser sends every request to this server, except those to the hosts in the list.
pub struct Proxy {
    pub server: String,
    pub bypass_list: String,
}

pub struct Site {
    pub url: String,
    host: String,
    /// The server stops when this is dropped.
    _running: oneshot::Sender<()>,
}

struct Served {
    host: String,
    root: PathBuf,
    /// A bundler writes `/assets/…` for what lies beside the page, so that is tried second.
    page_folder: PathBuf,
}

impl Site {
    /// `page` is a path from `root`.
    pub fn serve(root: &Path, page: &Path) -> io::Result<Self> {
        let root = root.canonicalize()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let host = listener.local_addr()?.to_string();
        let route = page.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let url = format!("http://{host}/{}", utf8_percent_encode(&route, ESCAPED));
        let served = Served { host: host.clone(), page_folder: root.join(folder_of(page)), root };
        let router = axum::Router::new().fallback(respond).with_state(Arc::new(served));
        let (running, stopped) = oneshot::channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(axum::serve(listener, router).into_future());
        std::thread::Builder::new().spawn(move || runtime.block_on(stopped))?;
        Ok(Self { url, host, _running: running })
    }

    /// This server refuses a request for any other host, so as a proxy it blocks them all.
    pub fn as_proxy_except_for(&self, hosts: &[String]) -> Proxy {
        // A browser would otherwise go round a proxy for every server on this machine.
        let mut bypassed = vec!["<-loopback>", &self.host];
        bypassed.extend(hosts.iter().map(String::as_str));
        Proxy { server: self.host.clone(), bypass_list: bypassed.join(",") }
    }
}

async fn respond(State(served): State<Arc<Served>>, request: Request) -> Response {
    let named = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    // Another learner's page runs in the same browser, on another port.
    if named("host") != Some(&served.host)
        || matches!(named("sec-fetch-site"), Some("same-site" | "cross-site"))
    {
        return (StatusCode::FORBIDDEN, "Forbidden").into_response();
    }
    let route =
        percent_decode_str(request.uri().path().trim_start_matches('/')).decode_utf8_lossy();
    let find = |(route, folder): (&str, &PathBuf)| {
        let named = folder.join(route);
        let named = if named.is_dir() { named.join("index.html") } else { named };
        let real = named
            .canonicalize()
            .ok()
            .filter(|real| real.starts_with(&served.root) && real.is_file())?;
        Some((mime_guess::from_path(named).first_or_octet_stream(), std::fs::read(real).ok()?))
    };
    // A site that was built for a sub-path asks for `/its-repository/main.js`.
    let shorter = route.match_indices('/').take(MOST_SUB_FOLDERS).map(|(at, _)| &route[at + 1..]);
    let routes = [&*route].into_iter().chain(shorter);
    let mut tries = routes.flat_map(|route| [(route, &served.root), (route, &served.page_folder)]);
    let Some((kind, bytes)) = tries.find_map(find) else {
        return (StatusCode::NOT_FOUND, "Not found").into_response();
    };
    // A browser takes a file that names no encoding for UTF-8 only when it is opened from disk.
    let charset = if kind.type_() == "text" && str::from_utf8(&bytes).is_ok() {
        "; charset=utf-8"
    } else {
        ""
    };
    ([(header::CONTENT_TYPE, format!("{kind}{charset}"))], bytes).into_response()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn only_what_is_inside_the_folder_is_served_and_only_to_its_own_pages() {
        let outer = tempfile::tempdir().unwrap();
        let root = outer.path().join("own");
        std::fs::create_dir_all(root.join("dist")).unwrap();
        for file in ["secret.txt", "own/dist/my game.js"] {
            std::fs::write(outer.path().join(file), "text").unwrap();
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("../secret.txt", root.join("link.txt")).unwrap();
        let site = Site::serve(&root, Path::new("dist/index.html")).unwrap();
        let host = site.url.split('/').nth(2).unwrap();
        let status = |route: &str, headers: &str| {
            let mut stream = std::net::TcpStream::connect(host).unwrap();
            let mut reply = String::new();
            write!(stream, "GET {route} HTTP/1.0\r\n{headers}\r\n\r\n").unwrap();
            stream.read_to_string(&mut reply).unwrap();
            reply[9..12].to_owned()
        };
        let own = format!("Host: {host}");
        let absolute = outer.path().join("secret.txt");
        let absolute =
            format!("/{}", utf8_percent_encode(absolute.to_str().unwrap(), NON_ALPHANUMERIC));
        for route in ["/dist/my%20game.js", "/my%20game.js", "/repository/my%20game.js"] {
            assert_eq!(status(route, &own), "200");
            assert_eq!(status(route, "Host: elsewhere.example"), "403");
            assert_eq!(status(route, &format!("{own}\r\nSec-Fetch-Site: same-site")), "403");
        }
        for route in ["/../secret.txt", "/%2e%2e%2fsecret.txt", "/link.txt", &absolute] {
            assert_eq!(status(route, &own), "404", "{route}");
        }
    }
}
