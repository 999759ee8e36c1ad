//! Prints blocks of feedback as plain text, as Markdown, and as a page.

use super::markdown::{Links, indented};
use super::table::{cell, table};
use crate::grade::Block;
use crate::wording::{html, markdown, one_line};

const PICTURE: &str = "The page when it went wrong";

/// Returns a paragraph for each block, except for a picture.
pub fn paragraphs(blocks: &[Block]) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for block in blocks {
        paragraphs.push(match block {
            Block::Heading(text) | Block::Strong(text) | Block::Text(text) => one_line(text).into(),
            Block::Listing(lines) => {
                let lines = lines
                    .iter()
                    .map(|line| format!("    {}", one_line(line)).trim_end().to_owned());
                lines.collect::<Vec<_>>().join("\n")
            }
            Block::Table(rows) => {
                let Some((header, rows)) = rows.split_first() else { continue };
                let header: Vec<_> = header.iter().map(String::as_str).collect();
                let mut table = table(&header, []);
                table.add_rows(rows.iter().map(|row| row.iter().map(|text| cell(text))));
                table.to_string()
            }
            Block::Picture(_) => continue,
        });
    }
    paragraphs
}

pub fn as_text(blocks: &[Block]) -> String {
    let mut out = String::new();
    for block in blocks {
        for paragraph in paragraphs(std::slice::from_ref(block)) {
            out += if out.is_empty() { "" } else { "\n" };
            out += &format!("{paragraph}\n");
            if let Block::Heading(_) = block {
                out += &format!("{}\n", "-".repeat(paragraph.chars().count()));
            }
        }
    }
    out
}

/// The name of each picture's file starts with `picture_prefix`. With none, pictures are left out.
pub fn as_markdown(title: &str, blocks: &[Block], picture_prefix: Option<&str>) -> String {
    let mut out = format!("# {}\n", markdown(title));
    for block in blocks {
        match block {
            Block::Heading(text) => out += &format!("\n## {}\n", markdown(text)),
            Block::Strong(text) => out += &format!("\n**{}**\n", markdown(text)),
            Block::Text(text) => out += &format!("\n{}\n", markdown(text)),
            Block::Listing(lines) => indented(&mut out, lines.iter().cloned()),
            Block::Table(rows) => {
                out += "\n";
                for (index, row) in rows.iter().enumerate() {
                    let cells: Vec<_> = row.iter().map(|text| markdown(text).to_string()).collect();
                    out += &format!("| {} |\n", cells.join(" | "));
                    if index == 0 {
                        out += &format!("|{}\n", "---|".repeat(row.len()));
                    }
                }
            }
            Block::Picture(name) if let Some(prefix) = picture_prefix => {
                let file = format!("{prefix}{name}");
                out += &format!("\n!{}\n", Links::to_neighbours().to(PICTURE, &file, None));
            }
            Block::Picture(_) => {}
        }
    }
    out
}

/// The page is one file with no script, so that it can be handed back as it is. `read_picture`
/// returns the PNG with a name.
pub fn as_page(
    title: &str,
    blocks: &[Block],
    read_picture: impl Fn(&str) -> Option<Vec<u8>>,
) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};

    let mut body = format!("<h1>{}</h1>\n", html(title));
    for block in blocks {
        body += &match block {
            Block::Heading(text) => format!("<h2>{}</h2>\n", html(text)),
            Block::Strong(text) => format!("<p><strong>{}</strong></p>\n", html(text)),
            Block::Text(text) => format!("<p>{}</p>\n", html(text)),
            Block::Listing(lines) => {
                let lines: Vec<_> = lines.iter().map(|line| html(line)).collect();
                format!("<pre>{}</pre>\n", lines.join("\n"))
            }
            Block::Table(rows) => {
                let mut table = String::from("<table>\n");
                for (index, row) in rows.iter().enumerate() {
                    let tag = if index == 0 { "th" } else { "td" };
                    let cells = row.iter().map(|text| format!("<{tag}>{}</{tag}>", html(text)));
                    table += &format!("<tr>{}</tr>\n", cells.collect::<String>());
                }
                table + "</table>\n"
            }
            Block::Picture(name) => {
                let Some(png) = read_picture(name) else { continue };
                let data = BASE64_STANDARD.encode(png);
                format!("<img alt=\"{PICTURE}\" src=\"data:image/png;base64,{data}\">\n")
            }
        };
    }
    format!("{}<title>{}</title>\n{body}", include_str!("feedback.html"), html(title))
}
