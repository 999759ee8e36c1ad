//! Says why no description could be worked out.

use std::fmt::Display;

use crate::driver::{Doubt, DoubtKind, DriverError, last_lines};

pub struct Stuck {
    pub doubt: Doubt,
    /// This tells a teacher what to add to the description.
    pub advice: &'static str,
}

impl Stuck {
    pub fn new(cause: impl Display, advice: &'static str) -> Self {
        Self { doubt: Doubt::new(DoubtKind::Undescribed, cause), advice }
    }

    /// `flaw` is what the ordinary reader says about the description.
    pub fn unusable(flaw: String) -> Self {
        Self::new(
            format_args!("the description that was found is not complete: {flaw}"),
            "Add what it lacks.",
        )
    }

    pub fn after(mut self, output: &str) -> Self {
        self.doubt.output = last_lines(output);
        self
    }
}

/// We chose the command and what to type, so even a crash may be our mistake.
impl From<DriverError> for Stuck {
    fn from(error: DriverError) -> Self {
        let advice = "If the game starts in another way, give its `command` and any `build`.";
        match error.doubt {
            Some(doubt) => Self { advice: doubt.next_step(), doubt: *doubt },
            None => Self::new(&error.cause, advice).after(&error.output.join("\n")),
        }
    }
}
