//! This server lets people play and review games in a browser. The machine holds all the rules, and
//! the page only draws views and sends actions.

mod guard;
mod lobby;
mod record;
mod refusal;
mod routes;
mod session;
mod view_json;

#[cfg(test)]
mod tests;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::pin::Pin;
use std::time::Duration;

use tokio_io_timeout::TimeoutStream;

pub use lobby::Lobby;

/// A connection on which nothing moves for so long is closed. A browser opens another when it needs one.
const STALLED_AFTER: Duration = Duration::from_secs(10);

pub struct Server(TcpListener);

struct TimeoutListener(tokio::net::TcpListener);

impl axum::serve::Listener for TimeoutListener {
    type Io = Pin<Box<TimeoutStream<tokio::net::TcpStream>>>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        let (stream, address) = axum::serve::Listener::accept(&mut self.0).await;
        let mut stream = TimeoutStream::new(stream);
        stream.set_read_timeout(Some(STALLED_AFTER));
        stream.set_write_timeout(Some(STALLED_AFTER));
        (Box::pin(stream), address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Server {
    /// Only this machine can connect. Port 0 picks a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self(listener))
    }

    pub fn url(&self) -> io::Result<String> {
        self.0.local_addr().map(|address| format!("http://{address}/"))
    }

    pub fn run(self, lobby: Lobby) -> io::Result<()> {
        let router = routes::router(lobby, self.0.local_addr()?.port());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(TimeoutListener(tokio::net::TcpListener::from_std(self.0)?), router).await
        })
    }
}
