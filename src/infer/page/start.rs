//! Opens a page, finds its way into play, and writes what its games show.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::marks::find_marks;
use super::overview::{Overview, as_yaml, take};
use super::player::Player;
use super::walk::Walker;
use crate::criteria::Criterion;
use crate::driver::browser::open_survey;
use crate::driver::{Conditions, Description, PageDescription, StepKind};
use crate::infer::draft::{Draft, list, quoted};
use crate::infer::entry_point::pages;
use crate::infer::games::{Games, Playable, parts};
use crate::infer::job::{Found, Job};
use crate::infer::learn::{Learned, learn, play_until_read};
use crate::infer::stuck::Stuck;
use crate::infer::vocabulary::Topic;
use crate::infer::words::matches;
use crate::sandbox::Workspace;
use crate::source::yaml::Node;

const TIME_TO_GET_IN: Duration = Duration::from_secs(45);
const ADD_START: &str = "Give the steps that lead into play as `start`, and the enemy's `cell`.";

pub fn describe(job: &Job<'_>, found: &mut Found) -> Result<(), Stuck> {
    let workspace = job.launcher.built(&job.folder, Conditions::default())?;
    let given = job.auto.get("open").and_then(Node::as_text).map(String::from);
    let deadline = Instant::now() + TIME_TO_GET_IN;
    let mut first_failure = None;
    for page in given.map_or_else(|| pages(workspace.path()), |page| vec![page]) {
        let mut draft = Draft::of_given(&job.auto.given);
        draft.set("open", quoted(&page), "");
        match get_in(job, &workspace, &page, &mut draft, deadline) {
            Ok(player) => {
                found.description = draft;
                return describe_play(job, &workspace, player, found);
            }
            Err(stuck) if first_failure.is_none() => {
                (found.description, first_failure) = (draft, Some(stuck))
            }
            Err(_) => {}
        }
    }
    Err(first_failure.unwrap_or_else(|| {
        Stuck::new("no HTML page was found", "If the site must be built first, give its `build`.")
    }))
}

fn read(draft: &Draft) -> Result<PageDescription, Stuck> {
    draft.read(PageDescription::read).map_err(Stuck::unusable)
}

fn get_in(
    job: &Job<'_>,
    workspace: &Workspace,
    page: &str,
    draft: &mut Draft,
    deadline: Instant,
) -> Result<Player, Stuck> {
    let mut so_far = draft.clone();
    so_far.set("auto", "true", "");
    let given: Vec<_> = read(&so_far)?
        .markup
        .iter()
        .flat_map(|it| &it.start)
        .map(|step| step.kind.clone())
        .collect();
    let mut survey =
        open_survey(page, workspace.path(), job.launcher.hosts, job.launcher.limits.reply)?;
    job.progress.advance(1);
    let mut walker = Walker::new(
        &mut survey,
        given.clone(),
        job.auto.get("cell").and_then(Node::as_text),
        deadline,
    );
    let target = walker.search()?;
    let path = if target.is_some() { walker.path.clone() } else { walker.furthest.0.clone() };
    if path.len() > given.len() {
        draft.append("start", path[given.len()..].iter().map(as_yaml), "");
    }
    let Some(target) = target else {
        let cause = if walker.has_seen_a_grid {
            "no board on the page takes shots, after any steps that were tried"
        } else {
            "no board was found on the page, and a board on a canvas cannot be read"
        };
        let mut stuck = Stuck::new(cause, ADD_START).after(&walker.furthest.1);
        if let Some(doubt) = survey.doubt() {
            stuck.doubt.cause += &format!(". Also, {}", doubt.cause);
        }
        return Err(stuck);
    };
    let about =
        format!("a board of {} by {} that takes shots", target.size.rows(), target.size.cols());
    draft.set("cell", quoted(target.grid.cell.as_deref().unwrap_or_default()), about);
    if let Some(form) = &target.form {
        let [fields, texts] = [0, 1]
            .map(|part| list(form.fields.iter().map(|(field, text)| quoted([field, text][part]))));
        let button =
            form.button.as_ref().map(|it| format!(", button: {}", quoted(it))).unwrap_or_default();
        draft.set(
            "fire",
            format!("{{field: {fields}, text: {texts}{button}}}"),
            "each shot marked that cell",
        );
    }
    Ok(Player::new(survey, path, target))
}

fn describe_play(
    job: &Job<'_>,
    workspace: &Arc<Workspace>,
    mut player: Player,
    found: &mut Found,
) -> Result<(), Stuck> {
    job.progress.advance(1);
    job.check_size(player.target.size)?;
    let mut games = Games::new(player.target.size);
    let hits = play_until_read(&mut player, &mut games, job.fixture, job.progress)?;
    let mut learned = learn(&mut player, &games, &hits, job.fixture)?;
    found.note_hidden_fleet(job, &learned);
    let marks = find_marks(&learned.examples, &player.unshot);
    if marks.is_some() {
        keep_only_safe_words(&mut player, &games, &mut learned, found);
    }
    found.description.nest("marks", marks.unwrap_or_default());
    let mut places = BTreeSet::new();
    for phrase in learned.words.all().into_iter().filter_map(|it| it.1).chain(&learned.words.until)
    {
        places.extend(
            player
                .places
                .iter()
                .filter(|(line, _)| phrase.pattern.is_match(line))
                .flat_map(|it| it.1)
                .cloned(),
        );
    }
    if !places.is_empty() {
        found.description.set("status", quoted(&Vec::from_iter(places).join(", ")), "");
    }
    learned.words.write(&mut found.description);
    if learned.words.won.is_none() {
        found.unreadable.push((Criterion::AfterTheEnd, "no word for a win was found"));
    }
    if job.needs_reset
        && learned.words.won.is_some()
        && let Some(steps) = find_reset(&mut player, &games)
    {
        found.description.set(
            "reset",
            list(steps),
            "these steps led to an empty board that takes shots",
        );
    }
    drop(player);
    let description = Description::Page(read(&found.description)?);
    found.test = job.confirm(&description, workspace, &learned, false)?;
    Ok(())
}

/// With a pattern for a rejection, a page must say it every time. And a page that draws itself anew after
/// each click says its last message again, which is no answer to a repeat.
fn keep_only_safe_words(
    player: &mut Player,
    games: &Games,
    learned: &mut Learned<'_>,
    found: &mut Found,
) {
    let words = &mut learned.words;
    let is_misread =
        |output: &str| [&words.hit, &words.miss, &words.sunk].iter().any(|it| matches(it, output));
    if !learned.rejections.iter().any(|it| is_misread(&it.output)) {
        (words.repeat, words.invalid) = (None, None);
        return;
    }
    let Some(game) = games.played.first() else { return };
    let cells = [false, true].map(|is_hit| {
        game.shots.iter().find(|shot| shot.seems_a_hit == is_hit).map(|shot| shot.cell)
    });
    let [Some(miss), Some(hit)] = cells else { return };
    let replies: Vec<_> = games
        .restart_first(player)
        .into_iter()
        .flat_map(|_| [miss, hit, miss])
        .filter_map(|cell| player.shoot(parts(cell)).ok())
        .collect();
    if replies.last().is_some_and(|last| matches(&words.hit, words.own_turn(&last.output))) {
        let lines = [
            Criterion::RepeatMiss,
            Criterion::RepeatHit,
            Criterion::RepeatSunk,
            Criterion::AfterTheEnd,
        ];
        found
            .unreadable
            .extend(lines.map(|it| (it, "the page says its last message again at every click")));
    }
}

/// After the end, we click each likely button, and then take whichever steps of the start can be taken.
fn find_reset(player: &mut Player, games: &Games) -> Option<Vec<String>> {
    games.play_to_the_end(player);
    let mut buttons = Overview::of(&mut player.survey).ok()?.controls;
    buttons.retain(|it| !it.is_field && it.topic() != Some(Topic::Quit));
    let is_likely = |text: &str| Topic::Again.is_in(text) || text.to_lowercase().contains("reset");
    buttons.sort_by_key(|it| (!is_likely(&it.label), !is_likely(&it.hints)));
    let first_steps: Vec<Option<StepKind>> = if player.restarts_by_itself {
        vec![None]
    } else {
        buttons.iter().take(2).map(|it| Some(it.click())).collect()
    };
    for (place, first) in first_steps.into_iter().enumerate() {
        if place > 0 {
            games.play_to_the_end(player);
        }
        let mut steps = Vec::new();
        for step in first.iter().chain(&player.start.clone()) {
            if take(&mut player.survey, step).ok()?.is_some() {
                steps.push(as_yaml(step));
            }
        }
        let cell = player.target.size.cells().next()?;
        if player.is_blank().ok()?
            && player.shoot(parts(cell)).is_ok_and(|reply| reply.mark.is_some())
        {
            return Some(if first.is_none() { vec!["{then: start}".into()] } else { steps });
        }
    }
    None
}
