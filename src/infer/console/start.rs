//! Builds and starts a console program, finds its way into play and its board, and hands it on.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::info;

use super::geometry::{Geometry, find_geometry};
use super::player::{Player, Script};
use super::question::NAMES;
use super::rounds::WayIn;
use super::walk::{Walker, ship_rounds};
use super::write::{read_so_far, write_attack, write_script};
use super::{one_player, two_players};
use crate::driver::{CommandLine, Conditions, Launcher, RawConsole};
use crate::game::Fixture;
use crate::infer::draft::{Draft, quote, quoted};
use crate::infer::entry_point::{EntryPoint, programs};
use crate::infer::job::{Found, Job};
use crate::infer::stuck::Stuck;
use crate::infer::vocabulary::Topic;
use crate::sandbox::Workspace;
use crate::source::yaml::{Content, Node};

/// With a build, a program that cannot be played gets its message within a minute.
const TIME_TO_GET_IN: Duration = Duration::from_secs(40);
const MOST_FORMS: usize = 3;
const GIVE_A_COMMAND: &str = "If there is a console game, give its `command` and any `build`.";

pub fn describe(job: &Job<'_>, found: &mut Found) -> Result<(), Stuck> {
    let given = job.auto.get("command").and_then(Node::as_text);
    let binary = given.and_then(|it| it.strip_prefix("./")?.split(' ').next()).unwrap_or("game");
    let mut entries: Vec<_> = programs(&job.folder, binary).into_iter().map(Some).collect();
    if let Some(command) = given {
        let program = |command: &str| command.split(' ').next().map(String::from);
        let is_built_for_it =
            |it: &EntryPoint| it.build.is_some() && program(&it.command) == program(command);
        entries = vec![entries.into_iter().flatten().find(is_built_for_it)];
    }
    let mut first_failure = None;
    let mut time_left = TIME_TO_GET_IN;
    for entry in entries.iter() {
        let mut own = Found::default();
        let started = Instant::now();
        let stuck =
            match build(job, entry.as_ref(), &mut own).and_then(|workspace| {
                Ok((get_in(job, &workspace, &mut own, time_left)?, workspace))
            }) {
                Ok(((way, player, geometry), workspace)) => {
                    *found = own;
                    job.progress.advance(1);
                    job.check_size(geometry.size)?;
                    return if two_players::first_fleet(&way).is_some() {
                        let Player { script, .. } = player;
                        two_players::describe(job, &workspace, &way, script, geometry.axes, found)
                    } else if way.setup.iter().any(|turn| {
                        turn.typed == NAMES[1] && Topic::Name.is_in(&turn.question.asked)
                    }) && !ship_rounds(&way).is_empty()
                    {
                        write_script(&player.script, &mut found.description);
                        Err(two_players::stuck("the game does not say how long each ship is"))
                    } else {
                        one_player::describe(job, &workspace, player, found)
                    };
                }
                Err(stuck) => stuck,
            };
        info!("That is no game that can be played: {}", stuck.doubt.cause);
        time_left = time_left.saturating_sub(started.elapsed());
        if first_failure.is_none() {
            (*found, first_failure) = (own, Some(stuck));
        }
        if time_left.is_zero() {
            break;
        }
    }
    Err(first_failure.unwrap_or_else(|| {
        Stuck::new(
            "no program in Python, JavaScript, Java, C, C++ or Ruby was found",
            GIVE_A_COMMAND,
        )
    }))
}

fn build(
    job: &Job<'_>,
    entry: Option<&EntryPoint>,
    found: &mut Found,
) -> Result<Arc<Workspace>, Stuck> {
    found.description = Draft::of_given(&job.auto.given);
    let mut own_build = None;
    if let Some(entry) = entry {
        if entry.opens_a_window {
            let cause = format_args!(
                "{} opens a window, and only a console game or a page can be played",
                entry.file
            );
            return Err(Stuck::new(cause, "Grade the work yourself."));
        }
        let parse = |text: &str| {
            CommandLine::parse(text, Path::new(".")).ok().filter(|it| !it.starts_a_container())
        };
        // A file's name must not pass for a tool that turns the sandbox off.
        if [Some(&entry.command), entry.build.as_ref()]
            .into_iter()
            .flatten()
            .any(|it| parse(it).is_none())
        {
            return Err(Stuck::new(
                format_args!("the name {} cannot go in a command", quote(&entry.file)),
                "Rename the file.",
            ));
        }
        found.description.set("command", quoted(&entry.command), "");
        if let (Some(build), None) = (&entry.build, job.launcher.build) {
            found.top.set("build", quoted(build), "");
            own_build = parse(build);
        }
    }
    let launcher =
        Launcher { build: own_build.as_ref().or(job.launcher.build), ..job.launcher.clone() };
    Ok(launcher.built(&job.folder, Conditions::default())?)
}

fn get_in(
    job: &Job<'_>,
    workspace: &Arc<Workspace>,
    found: &mut Found,
    time: Duration,
) -> Result<(WayIn, Player, Geometry), Stuck> {
    let description = read_so_far(job, &found.description)?;
    let console =
        || RawConsole::new(description.clone(), workspace.clone(), job.launcher.limits.reply);
    let (given, size) = (given_attack(job), job.fixture.map(Fixture::size));
    let deadline = Instant::now() + time;
    let mut ruled_out = Vec::new();
    loop {
        let mut walking = console();
        let mut walker = Walker::new(&mut walking, &given, size.map(|it| it.rows()), deadline)?;
        walker.ruled_out.clone_from(&ruled_out);
        let way = walker.find_way_in();
        drop(walking);
        let way = match way {
            Err(_) if !ruled_out.is_empty() => break,
            other => other?,
        };
        job.progress.advance(usize::from(ruled_out.is_empty()));
        let mut player = Player::new(console(), Script::new(&way));
        if let Some(geometry) = find_geometry(&mut player, &way, size, way.attack == given) {
            let script = &mut player.script;
            (script.size, script.board_from_end) = (geometry.size, geometry.board_from_end);
            script.attack = way.attack.iter().map(|line| geometry.axes.apply(line)).collect();
            let evidence =
                format!("{}; {}", quote(&way.shots[0].question.asked), geometry.evidence);
            if !found.description.has("cell") || given.len() > 1 {
                write_attack(&script.attack, &evidence, &mut found.description);
            }
            return Ok((way, player, geometry));
        }
        ruled_out.push(way.attack);
        if ruled_out.len() == MOST_FORMS {
            write_script(&player.script, &mut found.description);
            break;
        }
    }
    Err(Stuck::new(
        "the game takes shots, but the size of its board could not be found",
        "Give the `fixture`, and the form of a shot as `cell`.",
    ))
}

/// Returns the lines of a shot, if the assignment gives them.
fn given_attack(job: &Job<'_>) -> Vec<String> {
    let cell = job.auto.get("cell").and_then(Node::as_text);
    let lines = match job.auto.get("attack").map(|node| (node, &node.content)) {
        Some((_, Content::List(lines))) => lines.iter().filter_map(Node::as_text).collect(),
        Some((line, _)) => Vec::from_iter(line.as_text()),
        None => Vec::from_iter(cell),
    };
    lines.into_iter().map(|line| line.replace("{cell}", cell.unwrap_or_default())).collect()
}
