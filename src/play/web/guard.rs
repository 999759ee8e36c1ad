//! This guard keeps other sites out. A page elsewhere could send requests here, or point its own
//! host name here.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

const SECURITY_POLICY: &str = "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

fn is_from_own_page(headers: &HeaderMap, port: u16) -> bool {
    let is_own = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name))
            && named_port == port.to_string()
    };
    let all_own = |name, prefix| {
        headers.get_all(name).iter().all(|value| {
            value.to_str().ok().and_then(|text| text.strip_prefix(prefix)).is_some_and(is_own)
        })
    };
    headers.contains_key(header::HOST)
        && all_own(header::HOST, "")
        && all_own(header::ORIGIN, "http://")
}

pub async fn own_pages_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers(), port) {
        return Refusal::new(StatusCode::FORBIDDEN, "The Host or Origin is not this server's.")
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
