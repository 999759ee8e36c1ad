//! Describes a console game in which one player shoots at a fleet that the program lays.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::choices::{menu_choices, yes_or_no};
use super::player::Player;
use super::write::{read_description, write_script};
use crate::criteria::Criterion;
use crate::game::ResultKind;
use crate::infer::draft::{Draft, list, quote, quoted};
use crate::infer::examples::{Ending, Example};
use crate::infer::games::Games;
use crate::infer::job::{Found, Job};
use crate::infer::learn::{Learned, learn, play_until_read};
use crate::infer::stuck::Stuck;
use crate::infer::text::as_pattern;
use crate::sandbox::Workspace;
use crate::scenario::Results;

pub fn describe(
    job: &Job<'_>,
    workspace: &Arc<Workspace>,
    mut player: Player,
    found: &mut Found,
) -> Result<(), Stuck> {
    let mut games = Games::new(player.script.size);
    let hits = play_until_read(&mut player, &mut games, job.fixture, job.progress);
    let learned = hits.and_then(|hits| learn(&mut player, &games, &hits, job.fixture));
    write_script(&player.script, &mut found.description);
    let learned = learned?;
    found.note_hidden_fleet(job, &learned);
    learned.words.write(&mut found.description);
    if learned.words.miss.is_none() || job.needs_marks {
        let marks = marks(&player, &learned).ok_or_else(|| {
            Stuck::new(
                "no words or marks were found that tell a hit from a miss",
                "Give `says`, or `board` and `marks`.",
            )
        })?;
        found.description.extend(marks);
    }
    found.note_unreadable(&learned);
    let last_of_each = learned.examples.iter().filter(|it| it.ending == Some(Ending::Won));
    if learned.words.won.is_none() && last_of_each.clone().any(|it| !it.shot.reply.is_over) {
        found.unreadable.extend(
            [Criterion::GameEnd, Criterion::AfterTheEnd]
                .map(|it| (it, "no word for a win was found")),
        );
    }
    if job.needs_reset && learned.words.won.is_some() {
        find_reset(&mut player, &games, found);
    }
    let description = read_description(job, &found.description, &learned.fixture, false)?;
    drop(player);
    found.test = job.confirm(&description, workspace, &learned, games.is_seeded_by_clock)?;
    Ok(())
}

fn marks(player: &Player, learned: &Learned<'_>) -> Option<Draft> {
    let board = player.board.as_ref()?;
    let glyphs = |results: Results| -> BTreeSet<&String> {
        let having = learned
            .examples
            .iter()
            .filter(|it: &&Example<'_>| it.ending.is_none() && it.result.is_within(results));
        having.flat_map(|it| &it.shot.reply.features).collect()
    };
    let [miss, hit, sunk] =
        [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk].map(|it| glyphs(it.into()));
    let sunk = &sunk - &hit;
    let sunk = if hit.is_empty() { BTreeSet::new() } else { sunk };
    let hit = &glyphs(Results::HIT_OR_SUNK) - &sunk;
    let mut marks = Draft::default();
    for (word, glyphs) in [("miss", &miss), ("hit", &hit), ("sunk", &sunk)] {
        match Vec::from_iter(glyphs)[..] {
            [only] => marks.set(word, quoted(only.trim_matches(['[', ']', '(', ')', ' '])), ""),
            [] if word == "sunk" => {}
            _ => return None,
        }
    }
    let all = board.rows.iter().flatten().chain(miss).chain(hit).chain(sunk);
    let characters: BTreeSet<_> = all.flat_map(|glyph| glyph.chars()).chain([' ', '|']).collect();
    let either: Vec<_> = characters.iter().map(|it| as_pattern(&it.to_string())).collect();
    let bare = format!(r"^[ \t]*((?:{}){{{},}})$", either.join("|"), board.cols());
    let mut draft = Draft::default();
    draft.set("board", quoted(board.pattern.as_ref().unwrap_or(&bare)), "");
    draft.nest("marks", marks);
    Some(draft)
}

/// After the end we answer one question, and then look for a question of the setup, or for a shot.
fn find_reset(player: &mut Player, games: &Games, found: &mut Found) {
    for choice in 0..2 {
        if !games.play_to_the_end(player) || player.console.has_ended() {
            return;
        }
        let end = player.question.clone();
        let place_in_setup = |player: &Player| {
            player.script.setup.iter().position(|turn| turn.question.key == player.question.key)
        };
        let mut lines = Vec::new();
        if place_in_setup(player).is_none() {
            let mut answers =
                [yes_or_no(&end), menu_choices(&end), vec![String::new(), "y".into()]].concat();
            answers.dedup();
            lines.extend(answers.into_iter().nth(choice));
            if lines.iter().any(|line| player.say(line).is_err()) {
                continue;
            }
        }
        let rest =
            place_in_setup(player).map(|place| player.script.start(place)).unwrap_or_default();
        let rest: Vec<_> = rest.into_iter().map(|turn| turn.typed.clone()).collect();
        if rest.iter().all(|line| player.say(line).is_ok())
            && !player.console.has_ended()
            && player.script.asks_for_a_shot(&player.question)
        {
            lines.extend(rest);
            if !lines.is_empty() {
                found.description.set(
                    "reset",
                    list(lines.iter().map(|it| quoted(it))),
                    quote(&end.asked),
                );
            }
            return;
        }
    }
}
