//! These drivers play a page in headless Chromium. They act through real input, and read what is
//! shown by our own `data-` attributes or by an assignment's description.

mod by_attributes;
mod by_description;
pub mod chromium;
mod controls;
pub mod input;
pub mod launch;
mod place_ships;
mod reading;
mod site;
mod steps;
mod survey;
mod tab;
mod tab_log;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use by_attributes::AttributedPage;
use by_description::DescribedPage;
use launch::Browser;
use site::Site;
pub use survey::{Said, Survey};
use tab::{Address, Tab};

use super::markup::Markup;
use super::runtime_errors::missing_file;
use super::{Driver, DriverError, ErrorKind};
use crate::files::folder_of;
use crate::source::Problem;

/// Opens a submission's page, and serves the submission's whole folder. The page may reach no other
/// site than `hosts`, unless that is `None`.
pub(super) fn open_submission(
    browser: Arc<Browser>,
    page: &str,
    markup: Option<Arc<Markup>>,
    folder: &Path,
    hosts: Option<&[String]>,
    timeout: Duration,
) -> Result<Box<dyn Driver>, DriverError> {
    let tab = serve_in_a_tab(browser, page, folder, hosts, timeout)?;
    Ok(match markup {
        Some(markup) => Box::new(DescribedPage::new(tab, markup)),
        None => Box::new(AttributedPage::new(tab, true)),
    })
}

/// Opens a submission's page that has no description yet.
pub fn open_survey(
    page: &str,
    folder: &Path,
    hosts: Option<&[String]>,
    timeout: Duration,
) -> Result<Survey, DriverError> {
    serve_in_a_tab(Arc::default(), page, folder, hosts, timeout).map(Survey::new)
}

fn serve_in_a_tab(
    browser: Arc<Browser>,
    page: &str,
    folder: &Path,
    hosts: Option<&[String]>,
    timeout: Duration,
) -> Result<Tab, DriverError> {
    if !folder.join(page).is_file() {
        let cause = format!("the submission has no {page}");
        let doubt = missing_file(page, folder);
        return Err(DriverError::of_kind(ErrorKind::DidNotLoad, cause).doubted(doubt));
    }
    let site = Site::serve(folder, Path::new(page))
        .map_err(|error| DriverError::of_machine("the page cannot be served", error))?;
    browser.may_run_unconfined.store(hosts.is_none(), std::sync::atomic::Ordering::Relaxed);
    let proxy = hosts.map(|hosts| site.as_proxy_except_for(hosts));
    Tab::new(browser, Address::Served(site), proxy, timeout)
}

pub fn open_url(url: &str, timeout: Duration) -> Result<Box<dyn Driver>, Problem> {
    open_alone(Address::Url(url.into()), timeout)
}

/// Opens a page and serves its folder. If the page refers to files above that folder and lies
/// inside the working folder, the working folder is served instead.
pub fn open_file(path: &Path, timeout: Duration) -> Result<Box<dyn Driver>, Problem> {
    let serve = || {
        let html = std::fs::read(path)?;
        let page = path.canonicalize()?;
        let here = Path::new(".").canonicalize()?;
        let reaches_up = memchr::memmem::find(&html, b"../").is_some() && page.starts_with(&here);
        let root = if reaches_up { &here } else { folder_of(&page) };
        let site = Site::serve(root, page.strip_prefix(root).unwrap_or(&page))?;
        Ok::<_, std::io::Error>(Address::Served(site))
    };
    open_alone(serve().map_err(|error| Problem::cannot("read", path, error))?, timeout)
}

fn open_alone(address: Address, timeout: Duration) -> Result<Box<dyn Driver>, Problem> {
    let tab = Tab::new(Default::default(), address, None, timeout)
        .map_err(|error| Problem::new(error.cause))?;
    Ok(Box::new(AttributedPage::new(tab, false)))
}
