//! `sokoban-check` as a sceptic uses it: one file, built with bare `rustc`.

use std::fs;
use std::process::Command;

const SOURCE: &str = include_str!("../src/bin/sokoban-check.rs");
const BOARD: &str = "######\n#@$ .#\n######\n";
const PROOF: &str = "solution RR\nspot 1l 2 0 0\nspot 2l 1 0 0\n";

#[test]
fn it_is_short_enough_to_read() {
    assert!(SOURCE.lines().count() <= 700);
}

#[test]
fn it_builds_alone_and_answers_by_its_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("sokoban-check.rs", SOURCE);
    let mut rustc = Command::new("rustc");
    rustc.args(["--deny", "warnings", "sokoban-check.rs"]).current_dir(&folder);
    assert!(rustc.status().unwrap().success());

    write("level.xsb", BOARD);
    write("set.xsb", &format!("; 1\n#####\n#@$.#\n#####\n\n; 2\n{BOARD}"));
    write("other.xsb", "######\n#@ $.#\n######\n");
    write("packed.txt", "6#|#@$-.#|6#\n");
    write("true.cert", &format!("sokoban-certificate 1\n{BOARD}optimal 2\n{PROOF}"));
    write("false.cert", &format!("sokoban-certificate 1\n{BOARD}at least 3\n{PROOF}"));
    for (arguments, code, answer, message) in [
        ("level.xsb true.cert", 0, "optimal 2\n", ""),
        ("set.xsb true.cert", 0, "optimal 2\n", "board 2 of 2"),
        ("level.xsb false.cert", 1, "", "not proven: it shows only 2 pushes"),
        ("other.xsb true.cert", 1, "", "not proven: the certificate is for another board"),
        ("level.xsb level.xsb", 1, "", "not proven: the first line is not"),
        ("packed.txt true.cert", 2, "", "convert --to xsb"),
        ("level.xsb missing.cert", 2, "", "cannot read \"missing.cert\""),
        ("level.xsb", 2, "", "Usage: sokoban-check BOARD CERTIFICATE"),
    ] {
        let mut checker = Command::new(folder.path().join("sokoban-check"));
        let run = checker.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
        let [stdout, stderr] = [run.stdout, run.stderr].map(|out| String::from_utf8(out).unwrap());
        assert_eq!((run.status.code(), &*stdout), (Some(code), answer), "{arguments}: {stderr}");
        assert!(stderr.contains(message), "{arguments}: {stderr}");
    }
}
