//! Pins the scripts that `init` writes to the source of this very program.

/// Fills in the URL and the commit that this program was built from, as far as they are known.
pub fn pin_to_source(script: &str) -> String {
    script
        .replace("SOURCE_URL", env!("FLEETCHECK_GIT"))
        .replace("SOURCE_COMMIT", env!("FLEETCHECK_COMMIT"))
}

/// Gives a GitHub workflow the steps that install fleetcheck.
pub fn workflow(template: &str) -> String {
    let steps = include_str!("../starter/install-steps.yml");
    pin_to_source(&template.replace("INSTALL_STEPS", steps.trim_end()))
}
