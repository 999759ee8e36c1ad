//! Chooses what `marks` should name, from cells whose results are known. Class names may mislead, so they
//! count for no more than a colour does.

use std::collections::BTreeSet;

use crate::game::ResultKind;
use crate::infer::draft::{Draft, quoted};
use crate::infer::examples::Example;
use crate::scenario::Results;

type Features<'a> = BTreeSet<&'a Vec<String>>;

/// The first mark that fits a cell counts, so a mark need only differ from those that come after it.
pub fn find_marks(examples: &[Example<'_>], unshot: &BTreeSet<Vec<String>>) -> Option<Draft> {
    let having = |results: Results| -> Features<'_> {
        let marked =
            examples.iter().filter(|it| it.ending.is_none() && it.result.is_within(results));
        marked.map(|it| &it.shot.reply.features).filter(|it| !it.is_empty()).collect()
    };
    let [misses, hits, sinkings] =
        [ResultKind::Miss, ResultKind::Hit, ResultKind::Sunk].map(|it| having(it.into()));
    let (unshot, mut struck): (Features<'_>, _) =
        (unshot.iter().collect(), having(Results::HIT_OR_SUNK));
    let mut draft = Draft::default();
    if !hits.is_empty()
        && let Some((sunk, about)) = mark_for(&sinkings, &[&hits, &misses, &unshot])
    {
        draft.set("sunk", sunk.yaml(), about);
        struck.retain(|features| !sunk.fits(features));
    }
    for [(first, own), (second, others)] in
        [[("hit", &struck), ("miss", &misses)], [("miss", &misses), ("hit", &struck)]]
    {
        if let Some(((own, about_own), (others, about_others))) =
            mark_for(own, &[others, &unshot]).zip(mark_for(others, &[&unshot]))
        {
            draft.set(first, own.yaml(), about_own);
            draft.set(second, others.yaml(), about_others);
            return Some(draft);
        }
    }
    None
}

enum Mark<'a> {
    /// The cell has all of these features.
    All(Vec<&'a str>),
    /// The cell matches one of these selectors.
    Any(Vec<&'a str>),
}

fn is_selector(feature: &str) -> bool {
    feature.starts_with(['.', '['])
}

impl Mark<'_> {
    fn fits(&self, features: &[String]) -> bool {
        let has = |wanted: &&str| features.iter().any(|it| it == wanted);
        match self {
            Self::All(all) => all.iter().all(has),
            Self::Any(any) => any.iter().any(has),
        }
    }

    fn yaml(&self) -> String {
        match self {
            Self::Any(any) => quoted(&any.join(", ")),
            Self::All(all)
                if let [only] = all[..]
                    && is_selector(only) =>
            {
                quoted(only)
            }
            // Each selector may be the cell's own, or that of something inside it.
            Self::All(all)
                if let [first, second] = all[..]
                    && is_selector(first) =>
            {
                quoted(&format!("{first}{second}, {first}:has({second}), {second}:has({first})"))
            }
            Self::All(all) => {
                let entries = all
                    .iter()
                    .filter_map(|it| it.split_once(':'))
                    .map(|(key, value)| format!("{key}: {}", quoted(value)));
                format!("{{{}}}", Vec::from_iter(entries).join(", "))
            }
        }
    }
}

fn mark_for<'a>(wanted: &Features<'a>, unwanted: &[&Features<'_>]) -> Option<(Mark<'a>, String)> {
    let is_own = |mark: &Mark<'_>| !unwanted.iter().copied().flatten().any(|it| mark.fits(it));
    let mut first: Vec<&str> = wanted.first()?.iter().map(String::as_str).collect();
    first.sort_by_key(|it| (it.starts_with("colour:"), !is_selector(it)));
    let mut candidates: Vec<_> = first.iter().map(|&it| Mark::All(vec![it])).collect();
    for (place, &own) in first.iter().enumerate() {
        let goes_with = |other: &&&str| {
            is_selector(own) && is_selector(other)
                || own.starts_with("text:") && other.starts_with("colour:")
        };
        candidates.extend(
            first[place + 1..].iter().filter(goes_with).map(|&other| Mark::All(vec![own, other])),
        );
    }
    // A colour is the slowest to read, and the likeliest to change under the mouse.
    candidates.sort_by_key(
        |mark| matches!(mark, Mark::All(all) if all.iter().any(|it| it.starts_with("colour:"))),
    );
    let one_each = wanted.iter().map(|own| {
        own.iter().map(String::as_str).find(|&it| is_selector(it) && is_own(&Mark::All(vec![it])))
    });
    candidates.extend(
        one_each.collect::<Option<BTreeSet<_>>>().map(|any| Mark::Any(any.into_iter().collect())),
    );
    let mark = candidates
        .into_iter()
        .find(|mark| is_own(mark) && wanted.iter().all(|it| mark.fits(it)))?;
    Some((
        mark,
        format!("such a cell had {}", first.iter().take(5).copied().collect::<Vec<_>>().join(" ")),
    ))
}
