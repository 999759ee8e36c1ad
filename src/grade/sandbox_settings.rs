//! Reads the `sandbox:` section of an assignment.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::game::keywords;
use crate::sandbox::Widening;
use crate::source::Reader;
use crate::source::schema::{object, one_or_more, text};
use crate::source::yaml::Node;

const LEAST_MEMORY: f64 = (64 << 20) as f64;

keywords! {
    enum SandboxKey {
        Read = "read",
        Env = "env",
        Hosts = "hosts",
        Memory = "memory",
    }
}

use SandboxKey as K;

#[derive(Default)]
pub struct SandboxSettings {
    pub widening: Widening,
    /// A page may reach these other sites.
    pub hosts: Vec<String>,
}

impl SandboxSettings {
    pub fn read(reader: &mut Reader, node: &Node, course: &Path, is_page: bool) -> Option<Self> {
        if node.as_text().is_some() {
            let help = "to turn the sandbox off, run with --unconfined";
            return reader.fail_with_help(
                node.id,
                "`sandbox` must be a mapping, such as `{memory: 2GB}`",
                help,
            );
        }
        let mut settings = Self::default();
        for field in reader.fields::<K>(node, "`sandbox`")?.entries {
            if field.key == K::Memory {
                settings.widening.memory = memory(reader, field.value);
                continue;
            }
            if field.key == K::Hosts && !is_page {
                let help = "a build may already use the network, and a game may not";
                return reader.fail_with_help(field.key_node, "`hosts` is only for a `page`", help);
            }
            let what = format!("`{}`", field.key);
            for node in reader.one_or_more(field.value, &what)? {
                let Some(text) = reader.name(node, &what) else { continue };
                match field.key {
                    K::Read => settings.widening.read.extend(path(reader, node, text, course)),
                    K::Hosts => settings.hosts.extend(host(reader, node, text)),
                    K::Env if text.contains(['=', '$', ' ']) => {
                        let message = "`env` takes just the name of one of your variables";
                        reader.fail::<()>(node.id, message);
                    }
                    K::Env | K::Memory => settings.widening.env.push(text.into()),
                }
            }
        }
        Some(settings)
    }
}

fn path(reader: &mut Reader, node: &Node, text: &str, course: &Path) -> Option<PathBuf> {
    let path = match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => course.join(text.strip_prefix("{course}/").unwrap_or(text)),
    };
    if path.exists() {
        return Some(path);
    }
    let help = "paths start from the folder of this file";
    reader.fail_with_help(node.id, format_args!("there is no file or folder `{text}`"), help)
}

/// A whole address is taken for its host.
fn host(reader: &mut Reader, node: &Node, text: &str) -> Option<String> {
    let host = text.rsplit("://").next()?.split('/').next()?;
    if !host.is_empty() && host.chars().all(|it| it.is_alphanumeric() || ".-:*".contains(it)) {
        return Some(host.to_lowercase());
    }
    reader.fail(node.id, format_args!("`{text}` is not a host name, such as `cdn.example.org`"))
}

fn memory(reader: &mut Reader, node: &Node) -> Option<u64> {
    let text = reader.name(node, "`memory`")?.to_lowercase().replace(',', ".");
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => 0,
    };
    match number.trim().parse::<f64>().map(|number| number * f64::from(unit)) {
        Ok(bytes) if bytes >= LEAST_MEMORY => Some(bytes as u64),
        _ => reader.fail(node.id, "`memory` must be a size of 64MB or more, such as `2GB`"),
    }
}

pub fn sandbox_schema() -> Value {
    object::<K>(&[], |key| match key {
        K::Read => ("More files or folders that a submission may read.", one_or_more(text())),
        K::Env => ("More of your environment variables that it may see.", one_or_more(text())),
        K::Hosts => ("Other sites that a page may reach.", one_or_more(text())),
        K::Memory => ("How much memory a game may use. Default: 1GB.", json!({"type": "string"})),
    })
}
