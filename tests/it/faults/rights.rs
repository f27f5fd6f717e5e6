//! Links are followed, and private files stay private.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::support::{Folder, assert_has, files_under};

fn mode(file: &Path) -> u32 {
    fs::metadata(file).unwrap().permissions().mode() & 0o777
}

fn played() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.output(&["run", "game"], "pc Aria 40 15\nadd Lout 9 9\nkeep b\n");
    folder
}

#[test]
fn a_library_that_is_a_link_is_updated_where_it_lies() {
    let (folder, cloud) = (played(), Folder::new());
    let (link, target) = (folder.file("library/5e.ron"), cloud.file("5e.ron"));
    fs::copy(&link, &target)
        .and_then(|_| fs::remove_file(&link))
        .and_then(|()| symlink(&target, &link))
        .unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    folder.output(&["run", "game"], "keep a\n");
    assert!(link.is_symlink());
    assert_has(&cloud.read("5e.ron"), "Aria");
    assert_eq!(mode(&target), 0o640);
}

#[test]
fn a_campaign_that_is_a_link_has_its_backups_and_stays_where_it_lies() {
    let (folder, cloud) = (Folder::new(), played());
    let elsewhere = Path::new("..")
        .join(cloud.path().file_name().unwrap())
        .join("game.ron");
    symlink(elsewhere, folder.file("linked.ron")).unwrap();
    folder.output(&["run", "linked"], "damage a 7\n");
    assert_has(
        &folder.output(&["campaign", "backups", "linked"], ""),
        "2. ",
    );

    for task in [
        &["rename", "linked", "saga"][..],
        &["delete", "saga"],
        &["undelete", "saga"],
    ] {
        folder.output(&[&["campaign"], task].concat(), "");
        assert!(cloud.file("game.ron").is_file(), "{task:?}");
    }
    assert!(folder.file("saga.ron").is_symlink());
    folder.output(&["run", "saga"], "undo\ndamage a 1\n");
    assert_eq!(cloud.state("game")["creatures"][0]["hp"], 39);
}

#[test]
fn whatever_holds_a_private_campaigns_contents_or_link_is_as_private() {
    let folder = played();
    fs::set_permissions(folder.file("game.ron"), Permissions::from_mode(0o600)).unwrap();
    folder.output(&["run", "game"], "note a traitor\nkeep a\n");
    fray::store::PageSecret::renew(&folder.file("game.ron")).unwrap();
    for task in [
        &["copy", "game", "twin"][..],
        &["restore", "game", "1"],
        &["delete", "twin"],
    ] {
        folder.output(&[&["campaign"], task].concat(), "");
    }
    let holds_secrets = |file: &PathBuf| {
        let is_link = file.extension().is_some_and(|ending| ending == "link");
        is_link || fs::read_to_string(file).unwrap().contains("Aria")
    };
    let private: Vec<_> = files_under(folder.path())
        .into_iter()
        .filter(holds_secrets)
        .collect();
    assert!(private.len() >= 8, "{private:?}");
    for file in private {
        assert_eq!(mode(&file), 0o600, "{}", file.display());
    }
}
