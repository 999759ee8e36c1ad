//! Reads an assignment file.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::assignment::Assignment;
use super::keys::AssignmentKey as K;
use super::read_document::read_one;
use super::read_policy::{shows, tolerance};
use super::rubric::RubricReader;
use super::sandbox_settings::SandboxSettings;
use crate::criteria::{FleetSource, Layouts};
use crate::driver::{
    Auto, CommandLine, ConsoleDescription, Description, GameKind, PageDescription, TimeLimits,
};
use crate::files::folder_of;
use crate::format::{FixtureLibrary, Placing};
use crate::game::Fixture;
use crate::scenario::FixtureFile;
use crate::source::yaml::{Content, Node};
use crate::source::{Fields, Problem, Reader, Source};
use crate::verify::JudgingPolicy;
use crate::wording::shown;

/// With this many games, a layout fault that strikes one game in ten is found 96 times in 100.
const CLEAN_GAMES: usize = 32;
/// A game on a page takes much longer.
const CLEAN_GAMES_ON_A_PAGE: usize = 10;
pub(super) const MOST_CLEAN_GAMES: i32 = 1000;

/// A class with `auto` may have no fixture. This one then stands in, and no game is played on it.
const STAND_IN_FIXTURE: &str = "fleet-10x10";

/// One submission's own way of being played.
struct Override {
    driver: Description,
    build: Option<CommandLine>,
    fixture: Option<Arc<FixtureFile>>,
    fleet: FleetSource,
    settings: String,
}

pub fn read_assignment(path: &Path) -> Result<Assignment, Vec<Problem>> {
    assignment_in(Source::read(path)?)
}

pub fn assignment_in(source: Source) -> Result<Assignment, Vec<Problem>> {
    read_one(&Arc::new(source), |reader, node, source, elsewhere| {
        assignment(reader, node, source, None, elsewhere)
    })
}

/// Reads the assignment as it is for one submission, whose own file says how it is played.
pub fn read_overridden(general: &Assignment, source: Source) -> Result<Assignment, Vec<Problem>> {
    let path = source.path.clone();
    let own = read_one(&Arc::new(source), |reader, node, _, elsewhere| {
        let fields = reader.fields::<K>(node, "an override")?;
        let is_own = |key| {
            matches!(key, K::Program | K::Console | K::Page | K::Build | K::Fixture | K::Fleet)
        };
        for field in fields.entries.iter().filter(|field| !is_own(field.key)) {
            let help = "an override has `program`, `console` or `page`, and may have `build`, `fixture` and `fleet`";
            reader.fail_with_help::<()>(
                field.key_node,
                format_args!("`{}` is the same for the whole class", field.key),
                help,
            );
        }
        let folder = general.folder();
        let build = fields
            .optional(K::Build)
            .and_then(|node| CommandLine::read(reader, node, "`build`", folder));
        let fixture = match fields.get(K::Fixture) {
            Some(node) => Some(FixtureLibrary::new(Placing::Optional).read(
                reader,
                node,
                &general.source,
                elsewhere,
            )?),
            None => None,
        };
        let valid = match &fixture {
            Some(file) => file.valid().map_err(|faults| elsewhere.extend(faults)).ok()?,
            None => &general.layouts.fixture,
        };
        let fleet = fleet_source(reader, &fields, Some(valid), general.layouts.source)?;
        let driver = driver(reader, &fields, folder, Some(valid), Some(fleet))?;
        if fixture.is_none() && !general.has_fixture && driver.auto().is_none() {
            return reader
                .fail(fields.node, "the assignment has no `fixture`, so an override needs one");
        }
        Some(Override { driver, build, fixture, fleet, settings: play_settings(&fields, None) })
    })?;
    let with_cause = |problem: Problem| Problem {
        message: format!("with {}, {}", shown(&path), problem.message),
        ..problem
    };
    read_one(&general.source, |reader, node, source, elsewhere| {
        assignment(reader, node, source, Some(own), elsewhere)
    })
    .map_err(|problems| problems.into_iter().map(with_cause).collect())
}

fn assignment(
    reader: &mut Reader,
    node: &Node,
    source: &Arc<Source>,
    overriding: Option<Override>,
    elsewhere: &mut Vec<Problem>,
) -> Option<Assignment> {
    const WHAT: &str = "an assignment";
    let folder = folder_of(&source.path);
    let fields = reader.fields::<K>(node, WHAT)?;
    let name = fields.optional(K::Name).and_then(|name| reader.name(name, "`name`"));
    let is_auto =
        [K::Console, K::Page].iter().any(|&key| fields.get(key).is_some_and(Auto::is_asked_for));
    let (own_driver, own_build, own_file, own_fleet, overridden) = match overriding {
        Some(Override { driver, build, fixture, fleet, settings }) => {
            (Some(driver), build, fixture, Some(fleet), Some(settings))
        }
        None => (None, None, None, None, None),
    };
    let has_fixture = own_file.is_some() || fields.get(K::Fixture).is_some() || !is_auto;
    let file = own_file.or_else(|| {
        let stand_in = Node { id: node.id, content: Content::Text(STAND_IN_FIXTURE.into()) };
        let node =
            if has_fixture { reader.required(&fields, K::Fixture, WHAT)? } else { &stand_in };
        FixtureLibrary::new(Placing::Optional).read(reader, node, source, elsewhere)
    });
    let fixture_path = file.as_ref().and_then(|file| file.path()).map(Into::into);
    let fixture =
        file.and_then(|file| file.valid().cloned().map_err(|faults| elsewhere.extend(faults)).ok());
    let has_two_players = fixture.as_ref().is_some_and(|it| it.rules().two_players());
    let usual = if is_auto && !has_two_players { FleetSource::Hidden } else { FleetSource::Given };
    let fleet = own_fleet.or_else(|| fleet_source(reader, &fields, fixture.as_deref(), usual));
    if is_auto
        && own_fleet.is_none()
        && fleet != Some(usual)
        && let Some(node) = fields.get(K::Fleet)
    {
        reader.fail_with_help::<()>(
            node.id,
            format_args!("with `auto` and this fixture, the fleet is `{usual}`"),
            "delete `fleet`, or describe the game",
        );
    }
    let is_hidden = fleet == Some(FleetSource::Hidden);
    let fixture =
        fixture.map(|fixture| if is_hidden { Arc::new(fixture.unplaced()) } else { fixture });
    let games = fields.optional(K::Games).filter(|_node| is_hidden || own_fleet.is_none());
    let games = games.and_then(|node| read_games(reader, node, fleet?));
    let driver = own_driver.or_else(|| driver(reader, &fields, folder, fixture.as_deref(), fleet));
    let build = own_build
        .or_else(|| CommandLine::read(reader, fields.optional(K::Build)?, "`build`", folder));
    let timeout = fields.optional(K::Timeout).and_then(|node| timeout(reader, node));
    let is_page = driver.as_ref().is_none_or(Description::is_page);
    let sandbox = fields
        .optional(K::Sandbox)
        .and_then(|node| SandboxSettings::read(reader, node, folder, is_page));
    let keys = shows(reader, &fields, fixture.as_deref(), driver.as_ref(), is_hidden, is_auto);
    let tolerance = tolerance(reader, &fields, driver.as_ref());
    let model = fields
        .optional(K::Model)
        .and_then(|node| Some((folder.join(reader.name(node, "`model`")?), node.id)));
    let late = fields.optional(K::Late).and_then(|node| percentage(reader, node));
    let rubric = reader.required(&fields, K::Rubric, WHAT)?;

    let mut assignment = None;
    if let (Some(fixture), Some(fleet), Some(driver), Some(keys), Some(tolerance)) =
        (fixture, fleet, driver, keys, tolerance)
    {
        assignment = Some(Assignment {
            source: source.clone(),
            name: name.map_or_else(|| source.stem(), str::to_owned),
            layouts: Layouts::new(fixture, fleet),
            fixture_path,
            has_fixture,
            games: games.unwrap_or(if is_page { CLEAN_GAMES_ON_A_PAGE } else { CLEAN_GAMES }),
            driver,
            build,
            timeout,
            sandbox: sandbox.unwrap_or_default(),
            policy: JudgingPolicy { keys, tolerance: Some(tolerance) },
            model,
            rubric: Vec::new(),
            late: late.unwrap_or_default(),
            play_settings: play_settings(&fields, overridden.as_deref()),
        });
    }
    let lines =
        RubricReader { reader, folder, assignment: assignment.as_ref(), elsewhere, is_auto }
            .read(rubric)?;
    assignment.as_mut()?.rubric = lines;
    assignment
}

fn fleet_source(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    fixture: Option<&Fixture>,
    usual: FleetSource,
) -> Option<FleetSource> {
    let Some(node) = fields.optional(K::Fleet) else { return Some(usual) };
    match reader.keyword(node, "kind of fleet")? {
        FleetSource::Fixed if !fixture?.is_placed() => reader.fail_with_help(
            node.id,
            "`fleet: fixed` needs a fixture that says where its ships lie",
            "give each ship the cells that it has in the program",
        ),
        FleetSource::Hidden if fixture?.rules().two_players() => reader.fail_with_help(
            node.id,
            "`fleet: hidden` needs rules for one player, such as `hunt`",
            "if the program shoots back, its turns are skipped",
        ),
        source => Some(source),
    }
}

fn timeout(reader: &mut Reader, node: &Node) -> Option<Duration> {
    match TimeLimits::parse_seconds(reader.name(node, "`timeout`")?) {
        Ok(timeout) => Some(timeout),
        Err(message) => reader.fail(node.id, message),
    }
}

fn percentage(reader: &mut Reader, node: &Node) -> Option<f64> {
    let text = reader.name(node, "`late`")?;
    let number = text.strip_suffix('%').and_then(|it| it.trim().replace(',', ".").parse().ok());
    match number {
        Some(number @ 0.0..=100.0) => Some(number / 100.0),
        _ => reader.fail_with_help(
            node.id,
            format_args!("`late` must be from 0% to 100%, but this is `{text}`"),
            "write it with its sign, as in `late: 10%`",
        ),
    }
}

/// Writes the keys that decide a verdict, without the file's comments and layout. So a change to the
/// points, or to a comment, leaves the saved grades current.
fn play_settings(fields: &Fields<'_, K>, overridden: Option<&str>) -> String {
    let mut settings = Vec::from_iter(overridden.map(|own| format!("override: {own}")));
    for field in &fields.entries {
        if !matches!(field.key, K::Name | K::Model | K::Rubric | K::Late) {
            settings.push(format!("{}: {}", field.key, field.value.to_json()));
        }
    }
    settings.sort();
    settings.join("\n")
}

fn read_games(reader: &mut Reader, node: &Node, fleet: FleetSource) -> Option<usize> {
    match reader.number(node, "`games`")? {
        _ if fleet != FleetSource::Hidden => {
            reader.fail(node.id, "`games` is only for `fleet: hidden`")
        }
        games @ 1..=MOST_CLEAN_GAMES => Some(games as usize),
        _ => reader.fail(node.id, format_args!("`games` must be from 1 to {MOST_CLEAN_GAMES}")),
    }
}

fn driver(
    reader: &mut Reader,
    fields: &Fields<'_, K>,
    folder: &Path,
    fixture: Option<&Fixture>,
    fleet: Option<FleetSource>,
) -> Option<Description> {
    let mut given = fields
        .entries
        .iter()
        .filter(|field| matches!(field.key, K::Program | K::Console | K::Page));
    match (given.next(), given.next()) {
        (None, _) if fields.incomplete => None,
        (None, _) => reader.fail(fields.node, "an assignment needs `program`, `console` or `page`"),
        (Some(first), Some(second)) => reader.fail(
            second.key_node,
            format_args!("give `{}` or `{}`, not both", first.key, second.key),
        ),
        (Some(field), None) if field.key == K::Program => {
            CommandLine::read(reader, field.value, "`program`", folder).map(Description::Program)
        }
        (Some(field), None) if Auto::is_asked_for(field.value) => {
            let kind = if field.key == K::Page { GameKind::Page } else { GameKind::Console };
            Auto::read(reader, field.value, kind, folder)
                .map(|auto| Description::Auto(Arc::new(auto)))
        }
        (Some(field), None) if field.key == K::Page => {
            let page = PageDescription::read(reader, field.value).map(Description::Page);
            if fleet? == FleetSource::Given {
                let help = "say `fleet: hidden` if it places its own ships, or `fleet: fixed` if they always lie as in the fixture";
                return reader.fail_with_help(
                    field.key_node,
                    "a page cannot be told where its ships lie",
                    help,
                );
            }
            if fixture?.rules().two_players() {
                let help = "if the page shoots back, its turns are skipped";
                return reader.fail_with_help(
                    field.key_node,
                    "a page needs rules for one player, such as `hunt`",
                    help,
                );
            }
            page
        }
        (Some(field), None) => {
            let console = ConsoleDescription::read(
                reader,
                field.value,
                folder,
                fixture,
                fleet == Some(FleetSource::Given),
            );
            console.map(|console| Description::Console(Arc::new(console)))
        }
    }
}
