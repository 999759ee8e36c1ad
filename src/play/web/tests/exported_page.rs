//! This tests the parts of the exported page that its scenarios cannot check.

use super::tab::Tab;
use crate::driver::browser::input::Key;
use crate::format::find_fixture;

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_the_form_names_its_wrong_field_and_the_board_is_one_tab_stop() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str, notation: &str| {
        let file = folder.path().join(format!("{name}.html"));
        let fixture = find_fixture(name).unwrap();
        let html = crate::play::page::html(&fixture)
            .replace(r#""notation":"row-col""#, &format!(r#""notation":"{notation}""#));
        std::fs::write(&file, html).unwrap();
        Tab::at(&format!("file://{}", file.display()), 360)
    };
    let mut tab = open("fleet-10x10", "a1");
    for (field, text) in [("row", "A1"), ("col", "0")] {
        tab.click(&format!("[data-control={field}]"));
        tab.0.retype(text).unwrap();
    }
    tab.press(&[Key::ENTER]);
    tab.shows(".form-error", "The row must be one of A to J.");
    assert!(tab.is_in_view(".form-error"));
    assert_eq!(
        tab.run("$('[data-show=shots]').innerText + $('[aria-invalid=true]').dataset.control"),
        "0row"
    );
    tab.check_layout("phone-page-error");
    tab.click("[data-control=reset]");
    assert_eq!(tab.run("$('[data-control=row]').value + $('[data-control=col]').value + $('.form-error').innerText"), "");

    let mut tab = open("fleet-6x6", "row-col");
    for cell in ["0,0", "1,1", "3,4", "4,4"] {
        tab.click(&format!("[data-cell='{cell}']"));
    }
    tab.press(&[Key::LEFT, Key::TAB]);
    assert_eq!(tab.run("document.activeElement.dataset.control"), "row");
    tab.press(&[Key::SHIFT_TAB]);
    assert_eq!(tab.run("document.activeElement.dataset.cell"), "4,3");
    let sizes = "[...document.querySelectorAll('.words')].filter((it) => it.checkVisibility()).map((it) => getComputedStyle(it).fontSize).join()";
    assert_eq!(tab.run(sizes), "12px,12px,12px,12px");
    tab.check_layout("phone-page");
}
