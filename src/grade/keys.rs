//! The keys of an assignment file.

use crate::game::keywords;

keywords! {
    pub enum AssignmentKey {
        Name = "name",
        Fixture = "fixture",
        Fleet = "fleet",
        Games = "games",
        Program = "program",
        Console = "console",
        Page = "page",
        Build = "build",
        Timeout = "timeout",
        Sandbox = "sandbox",
        Shows = "shows",
        Alike = "alike",
        RepeatSays = "repeat_says",
        Model = "model",
        Rubric = "rubric",
        Late = "late",
    }
}

keywords! {
    pub enum RepeatedMark {
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
    }
}
