//! How the submissions of one run are kept apart, and the sentence that says so.

use std::sync::Arc;

use super::confinement::{Access, Confinement};

/// Where submissions are not confined, this holds the reason.
#[derive(Clone)]
pub enum Isolation {
    Confined(Arc<Confinement>),
    /// This machine has no sandbox, so each submission only gets a copy of its own.
    Unavailable(&'static str),
    Copied(&'static str),
    InPlace(&'static str),
}

impl Isolation {
    pub const NONE: Self = Self::InPlace("it was named by --target");

    pub fn confined(access: &Access<'_>) -> Self {
        match Confinement::new(access) {
            Ok(confinement) => Self::Confined(Arc::new(confinement)),
            Err(why) => Self::Unavailable(why),
        }
    }

    pub fn is_confined(&self) -> bool {
        matches!(self, Self::Confined(_))
    }

    /// Says what holds, as in "yes, by Landlock and seccomp".
    pub fn description(&self) -> String {
        let kernel = match self {
            Self::Confined(confinement) => confinement.kernel,
            Self::Unavailable(why) | Self::Copied(why) | Self::InPlace(why) => {
                return format!("no, since {why}.");
            }
        };
        let mut text = String::from(if kernel.has_namespaces {
            "yes, by namespaces, Landlock and seccomp."
        } else {
            "yes, by Landlock and seccomp. Namespaces are not allowed here, so /tmp is closed and shared memory is not private."
        });
        if kernel.landlock_version < 6 {
            text += " This kernel cannot keep a submission from sending signals to your other programs.";
        }
        text
    }
}
