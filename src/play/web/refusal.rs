//! A refusal answers a request that the server rejects. Such a request has changed nothing.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::source::Problem;

#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

pub type Answer<T> = Result<T, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, why: impl ToString) -> Self {
        Self(status, why.to_string())
    }

    pub fn bad(why: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, why)
    }

    /// Refuses a request that would be valid at another point in the game.
    pub fn not_now(why: impl ToString) -> Self {
        Self::new(StatusCode::CONFLICT, why)
    }
}

/// Writing a trace is the only thing that can fail on the server's side.
impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, problem.message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(serde_json::json!({"error": self.1}))).into_response()
    }
}
