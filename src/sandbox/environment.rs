//! Chooses the few of the teacher's environment variables that a confined command gets.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::files::children;

pub type Variables = BTreeMap<OsString, OsString>;

const SETTINGS: &[&str] = &[
    "PATH",
    "LANG",
    "LANGUAGE",
    "TERM",
    "TZ",
    "PYENV_VERSION",
    "RBENV_VERSION",
    "RUSTUP_TOOLCHAIN",
];

/// These variables name folders or files of a toolchain, which a command may then read. Some have a
/// default under the home folder, which we must spell out because `HOME` changes.
const TOOLCHAIN_PATHS: &[(&str, Option<&str>)] = &[
    ("PYENV_ROOT", Some(".pyenv")),
    ("RBENV_ROOT", Some(".rbenv")),
    ("RUSTUP_HOME", Some(".rustup")),
    ("ASDF_DATA_DIR", Some(".asdf")),
    ("MISE_DATA_DIR", Some(".local/share/mise")),
    ("VOLTA_HOME", Some(".volta")),
    ("JAVA_HOME", None),
    ("CONDA_PREFIX", None),
    ("VIRTUAL_ENV", None),
    ("DOTNET_ROOT", None),
    ("GOROOT", None),
    ("GEM_HOME", None),
    ("GEM_PATH", None),
    ("PYTHONPATH", None),
    ("NODE_PATH", None),
    ("CLASSPATH", None),
    ("LD_LIBRARY_PATH", None),
    ("LOCALE_ARCHIVE", None),
    ("SSL_CERT_FILE", None),
    ("SSL_CERT_DIR", None),
    ("NODE_EXTRA_CA_CERTS", None),
    ("REQUESTS_CA_BUNDLE", None),
    ("PIP_CERT", None),
];

/// These variables, in either letter case, tell a build how to reach its packages.
const FOR_FETCHING: &[&str] =
    &["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NPM_CONFIG_REGISTRY", "PIP_INDEX_URL", "GOPROXY"];

/// These keep a runtime from caching in the copy, from starting a thread for each core of a large
/// machine, and from leaving a server behind.
const FIXED: &[(&str, &str)] = &[
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_EnableDiagnostics", "0"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
];

/// Also returns the paths that the variables name. `more` names variables that the assignment adds.
pub fn inherited(more: &[String]) -> (Variables, Vec<PathBuf>) {
    let mut variables: Variables =
        FIXED.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    for (name, value) in std::env::vars_os() {
        let text = name.to_string_lossy().into_owned();
        if SETTINGS.contains(&text.as_str()) || text.starts_with("LC_") || more.contains(&text) {
            variables.insert(name, value);
        }
    }
    let home = std::env::home_dir().unwrap_or_default();
    let mut paths = Vec::new();
    for &(name, default) in TOOLCHAIN_PATHS {
        let default = default.map(|folder| home.join(folder)).filter(|folder| folder.is_dir());
        if let Some(value) = std::env::var_os(name).or(default.map(OsString::from)) {
            paths.extend(std::env::split_paths(&value));
            variables.insert(name.into(), value);
        }
    }
    paths.extend(add_user_libraries(&mut variables, &home));
    paths.retain(|path| path.is_absolute());
    (variables, paths)
}

/// Finds what `pip install --user` and `gem install --user-install` have installed.
fn add_user_libraries(variables: &mut Variables, home: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for (name, path) in children(&home.join(".local/lib")) {
        if name.starts_with("python") {
            variables.insert("PYTHONUSERBASE".into(), home.join(".local").into());
            paths.push(path);
        }
    }
    for folder in [".gem/ruby", ".local/share/gem/ruby"] {
        for (_, path) in children(&home.join(folder)) {
            // If the list ends with its separator, Ruby adds its usual folders.
            let list = variables.entry("GEM_PATH".into()).or_default();
            *list = [path.as_os_str(), list].join(":".as_ref());
            paths.push(path);
        }
    }
    paths
}

/// An address with `@` in it holds a password, so the assignment must ask for that variable itself.
pub fn for_fetching() -> impl Iterator<Item = (OsString, OsString)> {
    std::env::vars_os().filter(|(name, value)| {
        FOR_FETCHING.iter().any(|wanted| name.eq_ignore_ascii_case(wanted))
            && !value.to_string_lossy().contains('@')
    })
}

/// Java reads neither `HOME` nor `TMPDIR`, and it sizes its heap and its threads by the whole machine.
pub fn java_options(home: &Path, temporary: &Path, memory: u64) -> String {
    format!(
        "\"-Duser.home={}\" \"-Djava.io.tmpdir={}\" -Xmx{}m -XX:ActiveProcessorCount=2 -XX:-UsePerfData",
        home.display(),
        temporary.display(),
        (memory >> 20) * 7 / 8
    )
}
