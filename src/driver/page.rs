//! This module reads the `page:` section of an assignment.

use std::sync::Arc;

#[cfg(feature = "browser")]
use super::browser::launch::Browser;
use super::inner_path::read_inner_path;
use super::markup::{Markup, PageKey};
use crate::source::Reader;
use crate::source::yaml::Node;

#[derive(Debug, Clone)]
pub struct PageDescription {
    /// This is the path of the page inside the submission.
    pub open: String,
    /// This is `None` if the page is read by our own `data-` attributes.
    pub markup: Option<Arc<Markup>>,
    /// The whole class shares one browser.
    #[cfg(feature = "browser")]
    pub browser: Arc<Browser>,
}

impl PageDescription {
    pub fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let problems_before = reader.count();
        let fields = reader.fields::<PageKey>(node, "`page`")?;
        let open = fields.optional(PageKey::Open).and_then(|node| read_inner_path(reader, node));
        let is_described = fields.entries.iter().any(|field| field.key != PageKey::Open);
        let markup = if is_described { Markup::read(reader, &fields) } else { None };
        if reader.count() > problems_before {
            return None;
        }
        Some(Self {
            open: open.unwrap_or("index.html".into()),
            markup: markup.map(Arc::new),
            #[cfg(feature = "browser")]
            browser: Arc::default(),
        })
    }
}
