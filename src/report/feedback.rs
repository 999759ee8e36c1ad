//! Puts a learner's feedback together with their points. Every format prints these same blocks.

use crate::class::{Grade, ScoredLine, rounded};
use crate::grade::{Block, LineVerdict, Section};
use crate::wording::list;

pub struct FeedbackPage<'a> {
    pub grade: &'a Grade<'a>,
    /// The command that checks one rule again names the assignment like this.
    pub assignment: Option<&'a str>,
}

impl FeedbackPage<'_> {
    pub fn blocks(&self) -> Vec<Block> {
        let (grade, feedback) = (self.grade, &self.grade.record.feedback);
        let mut blocks = self.summary();
        if !self.has_verdicts() {
            return blocks;
        }
        for section in &feedback.sections {
            blocks.extend(self.section(section));
        }
        if !feedback.notes.is_empty() {
            blocks.push(Block::Heading("Also worth a look".into()));
            blocks.extend(feedback.notes.iter().cloned().map(Block::Text));
        }
        if !feedback.caveats.is_empty() && !grade.record.is_stopped {
            blocks.push(Block::Heading("About this grade".into()));
            blocks.extend(feedback.caveats.iter().cloned().map(Block::Text));
        }
        blocks
    }

    fn has_verdicts(&self) -> bool {
        self.grade.lines.iter().any(|line| line.verdict != LineVerdict::NeedsReview)
    }

    /// Returns whatever kept the game from being played or graded.
    pub fn trouble(&self) -> Vec<Block> {
        let (grade, record) = (self.grade, self.grade.record);
        let mut blocks = Vec::new();
        if let Some(review) = &grade.review {
            let cause = review.cause.trim_end_matches('.');
            blocks.push(Block::Strong(format!("A person must look at this: {cause}.")));
            if !review.output.is_empty() {
                blocks.push(Block::Listing(review.output.clone()));
            }
        }
        if grade.lines.iter().any(|line| line.place.is_some()) {
            let said = |cause: &str| Block::Text(format!("Nothing could be played: {cause}."));
            let again = grade.review.as_ref().map(|it| said(it.cause.trim_end_matches('.')));
            let start = record.feedback.failed_start.iter();
            blocks.extend(start.filter(|block| Some(*block) != again.as_ref()).cloned());
        }
        blocks
    }

    /// Returns the part above the sections: any trouble, the score, and the table of lines.
    pub fn summary(&self) -> Vec<Block> {
        let grade = self.grade;
        let mut blocks = self.trouble();
        blocks.push(Block::Strong(format!("{}.", grade.score_text())));
        if grade.late_penalty > 0.0 {
            blocks.push(Block::Text(format!(
                "This work was handed in late, so {}% of its score was taken off.",
                rounded(100.0 * grade.late_penalty)
            )));
        }
        if let Some(adjustment) = grade.adjustment {
            let what = match adjustment.is_late {
                _ if adjustment.points.is_some() => "set this grade",
                _ if !adjustment.lines.is_empty() => "changed this grade",
                Some(true) => "counted this work as late",
                _ => "counted this work as on time",
            };
            let reason = adjustment.reason.as_ref().map_or(".".into(), |it| format!(": {it}"));
            blocks.push(Block::Text(format!("Your teacher {what}{reason}")));
        }
        // If nothing was played, every row would say the same.
        let is_adjusted = grade.lines.iter().any(|line| line.is_adjusted);
        if is_adjusted || self.has_verdicts() && !grade.record.is_stopped {
            blocks.push(self.table());
        }
        blocks
    }

    fn table(&self) -> Block {
        let mut rows =
            vec![["Rule", "Name", "Points", "Verdict", "Why"].map(String::from).to_vec()];
        for line in &self.grade.lines {
            let (title, name) = (line.title().into(), line.weight.name.clone());
            rows.push(vec![
                title,
                name,
                line.points_text(),
                line.verdict.to_string(),
                self.why(line),
            ]);
        }
        if self.grade.lines.iter().all(|line| line.weight.title.is_none()) {
            for row in &mut rows {
                row.remove(1);
            }
        }
        Block::Table(rows)
    }

    fn why(&self, line: &ScoredLine<'_>) -> String {
        let saved = line.place.and_then(|place| self.grade.record.feedback.whys.get(place));
        let why = saved.or(self.grade.saved_line(line).and_then(|it| it.how.as_ref()));
        match why.filter(|why| !why.is_empty()) {
            _ if line.is_adjusted => "your teacher set these points".into(),
            Some(why) => why.clone(),
            None => String::new(),
        }
    }

    /// A section is left out if its lines have left the rubric, unless it may explain a blocked line.
    fn section(&self, section: &Section) -> Vec<Block> {
        let is_explained =
            |line: &&ScoredLine<'_>| line.place.is_some_and(|it| section.lines.contains(&it));
        let lines: Vec<_> = self.grade.lines.iter().filter(is_explained).collect();
        let Some(first) = lines.first() else {
            if self.grade.lines.iter().all(|line| line.verdict != LineVerdict::Blocked) {
                return Vec::new();
            }
            return [&[Block::Heading("A fault to fix first".into())], &section.blocks[..]]
                .concat();
        };
        let titles: Vec<_> = lines.iter().map(|line| line.title()).collect();
        let earned: f64 = lines.iter().filter_map(|line| line.points).sum();
        let most: f64 = lines.iter().map(|line| line.weight.points).sum();
        let points = format!("{} of {} points", rounded(earned.abs()), rounded(most));
        let mut blocks = match &section.other_rule {
            Some(rule) => vec![
                Block::Heading(format!("{rule}: fix this first")),
                Block::Text(format!("This fault got in the way of: {}.", titles.join("; "))),
            ],
            None => vec![Block::Heading(format!("{}: {points}", list(&titles)))],
        };
        blocks.extend(section.blocks.iter().cloned());
        if let Some(assignment) = self.assignment {
            let words = [
                "fleetcheck",
                "verify",
                "--assignment",
                assignment,
                "--filter",
                &first.weight.name,
            ];
            blocks.push(Block::Text(
                "To check this rule again, run this in your game's folder, with the path to the course's assignment file:".into(),
            ));
            blocks.push(Block::Listing(vec![shlex::try_join(words).unwrap_or_default()]));
        }
        blocks
    }

    /// Explains one line, for a reader that shows the lines one by one.
    pub fn line_blocks(&self, line: &ScoredLine<'_>) -> Vec<Block> {
        let mut sections = self.grade.record.feedback.sections.iter();
        if let Some(section) =
            sections.find(|it| line.place.is_some_and(|at| it.lines.contains(&at)))
        {
            return self.section(section);
        }
        let mut blocks =
            vec![Block::Heading(format!("{}: {} points", line.title(), line.points_text()))];
        let why = self.why(line);
        if !why.is_empty() {
            blocks.push(Block::Text(format!("{}: {why}", line.verdict)));
        }
        blocks
    }
}
