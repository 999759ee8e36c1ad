//! These are the server's routes. A request names its seat with `Authorization: Bearer TOKEN`.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::{Value, json};

use super::lobby::Lobby;
use super::record::GameRecord;
use super::refusal::{Answer, Refusal};
use super::session::{Proposal, Session};
use super::{guard, view_json};
use crate::format::{find_fixture_to_lay, fixture_names};
use crate::game::{Keyword, Phase, Player};
use crate::opponent::Strategy;
use crate::solver::{ListOptions, audit_list};
use crate::source::{Problem, Source};
use crate::trace::{ShotList, TraceReader, action_in, looks_like_a_trace};
use crate::viewer;

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/play/web/pages");

const REQUEST_BYTES: usize = 4 << 10;
const TRACE_BYTES: usize = 8 << 20;

type Shared = State<Arc<Mutex<Lobby>>>;
type Body = Result<Bytes, BytesRejection>;
type JsonAnswer = Answer<Json<Value>>;

pub fn router(lobby: Lobby, port: u16) -> Router {
    Router::new()
        .route("/api/options", get(options))
        .route("/api/games", post(open))
        .route("/api/join", post(join))
        .route("/api/game", get(|lobby, headers| async { play(lobby, headers, |_, _| Ok(())) }))
        .route("/api/game/actions", post(act))
        .route(
            "/api/game/random",
            post(|lobby, headers| async { play(lobby, headers, Session::place_at_random) }),
        )
        .route(
            "/api/game/rematch",
            post(|lobby, headers| async {
                play(lobby, headers, |session, seat| session.propose(seat, Proposal::Rematch))
            }),
        )
        .route("/api/game/berths", get(placements))
        .route(
            "/api/game/trace",
            get(|lobby, headers| async { download(lobby, headers, GameRecord::trace) }),
        )
        .route(
            "/api/game/scenario",
            get(|lobby, headers| async {
                download(lobby, headers, |record| record.scenario().into())
            }),
        )
        .route("/api/view", post(view).layer(DefaultBodyLimit::max(TRACE_BYTES)))
        .route(
            "/api/game/agree",
            post(|lobby, headers| async { play(lobby, headers, Session::agree) }),
        )
        .route(
            "/api/game/decline",
            post(|lobby, headers| async { play(lobby, headers, Session::decline) }),
        )
        .fallback(page)
        .method_not_allowed_fallback(|| async {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "This route takes another method.")
        })
        .layer(DefaultBodyLimit::max(REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::own_pages_only))
        .with_state(Arc::new(Mutex::new(lobby)))
}

async fn page(method: Method, uri: Uri) -> Answer<Response> {
    let no_route = || Refusal::new(StatusCode::NOT_FOUND, "There is no such route.");
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(no_route());
    }
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let file = PAGES.get_file(name).or(viewer::PAGES.get_file(name)).ok_or_else(no_route)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.contents()).into_response())
}

async fn options(lobby: Shared) -> Json<Value> {
    let lobby = lock(&lobby);
    let fixtures = lobby.fixtures.iter().map(|(name, fixture)| {
        json!({
            "name": name,
            "rules": fixture.rules(),
            "two_players": fixture.rules().two_players(),
            "about": view_json::about(fixture),
        })
    });
    let list_fixture = |name: &String| json!({"name": name, "is_placed": find_fixture_to_lay(name).is_ok_and(|it| it.is_placed())});
    Json(json!({
        "fixtures": fixtures.collect::<Value>(),
        "strategies": Strategy::ALL,
        "list_fixtures": fixture_names().iter().map(list_fixture).collect::<Value>(),
    }))
}

async fn open(lobby: Shared, body: Body) -> JsonAnswer {
    Ok(Json(json!({"tokens": lock(&lobby).open(&parse(body)?)?})))
}

async fn join(lobby: Shared, body: Body) -> JsonAnswer {
    #[derive(Deserialize)]
    struct Join {
        invitation: String,
    }
    Ok(Json(json!({"tokens": [lock(&lobby).join(&parse::<Join>(body)?.invitation)?]})))
}

async fn act(lobby: Shared, headers: HeaderMap, body: Body) -> JsonAnswer {
    play(lobby, headers, |session, seat| {
        session.act(seat, action_in(&bytes(body)?).map_err(Refusal::bad)?)
    })
}

#[derive(Deserialize)]
struct PlacementsQuery {
    ship: String,
}

async fn placements(
    lobby: Shared,
    headers: HeaderMap,
    query: Result<Query<PlacementsQuery>, QueryRejection>,
) -> JsonAnswer {
    let mut lobby = lock(&lobby);
    let (room, seat) = lobby.seat(token(&headers))?;
    // If a player could ask out of turn, the answers would be about the other player's fleet.
    room.session.require_placing(seat)?;
    view_json::placements(room.session.game(), &query.map_err(Refusal::bad)?.ship).map(Json)
}

#[derive(Deserialize)]
struct ViewQuery {
    name: String,
    /// Only a list of shots needs a fixture.
    #[serde(default)]
    fixture: String,
    #[serde(default)]
    silent_sinking: bool,
    #[serde(default)]
    any_fleet: bool,
}

async fn view(
    query: Result<Query<ViewQuery>, QueryRejection>,
    body: Body,
) -> Answer<Json<viewer::View>> {
    let Query(ViewQuery { name, fixture, silent_sinking, any_fleet }) =
        query.map_err(Refusal::bad)?;
    let bytes = bytes(body)?;
    let path = Path::new(&name);
    let unreadable = |problem: Problem| Refusal::bad(viewer::message_with_help(&problem));
    if looks_like_a_trace(&bytes) {
        let reader = TraceReader::new(path, &bytes[..]).map_err(unreadable)?;
        return viewer::view_of_trace(&name, reader).map(Json).map_err(unreadable);
    }
    // Only a known name is accepted, so that a request cannot make the server read a file of its
    // choosing.
    if !fixture_names().contains(&fixture) {
        return Err(Refusal::bad(
            "This is not a trace. If it is a shot list, choose the fixture that it was played on.",
        ));
    }
    let fixture = find_fixture_to_lay(&fixture).map_err(|problems| {
        Refusal::bad(problems.iter().map(viewer::message_with_help).collect::<String>())
    })?;
    let list = Source::from_bytes(path, bytes.into())
        .and_then(|source| ShotList::read(source, &fixture))
        .map_err(unreadable)?;
    Ok(Json(viewer::view_of_list(
        &name,
        &audit_list(list, &fixture, ListOptions { silent_sinking, any_fleet }),
    )))
}

/// Does something as a seat, and answers with what that seat then sees.
fn play(
    lobby: Shared,
    headers: HeaderMap,
    operation: impl FnOnce(&mut Session, Player) -> Answer<()>,
) -> JsonAnswer {
    let mut lobby = lock(&lobby);
    let (room, seat) = lobby.seat(token(&headers))?;
    operation(&mut room.session, seat)?;
    Ok(Json(view_json::of_seat(room, seat)))
}

fn download(
    lobby: Shared,
    headers: HeaderMap,
    contents: fn(&GameRecord) -> Vec<u8>,
) -> Answer<Vec<u8>> {
    let mut lobby = lock(&lobby);
    let session = &lobby.seat(token(&headers))?.0.session;
    if session.game().state().phase() != Phase::Finished && !session.options.is_debug {
        return Err(Refusal::not_now(
            "The record holds both fleets, so you can download it only once the game is over.",
        ));
    }
    Ok(contents(&session.record))
}

fn lock(lobby: &Shared) -> MutexGuard<'_, Lobby> {
    lobby.lock().unwrap_or_else(PoisonError::into_inner)
}

fn token(headers: &HeaderMap) -> &str {
    headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "))
        .unwrap_or_default()
}

fn bytes(body: Body) -> Answer<Bytes> {
    body.map_err(|rejection| match rejection.status() {
        status @ StatusCode::PAYLOAD_TOO_LARGE => {
            Refusal::new(status, "A request may be 4 KB at most, and a trace 8 MB.")
        }
        status => Refusal::new(status, rejection),
    })
}

fn parse<T: serde::de::DeserializeOwned>(body: Body) -> Answer<T> {
    serde_json::from_slice(&bytes(body)?).map_err(Refusal::bad)
}
