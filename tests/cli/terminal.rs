use std::fs::File;
use std::io::{Read, Write};

use nix::pty::{Winsize, openpty};
use nix::sys::termios::{LocalFlags, tcgetattr};

use crate::run::command;

/// All that the program sends to a terminal of 80 columns.
fn on_terminal(arguments: &str, variables: &[(&str, &str)]) -> String {
    let terminal = openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
    let mut command = command(arguments);
    command.env_clear().envs([("TERM", "xterm-256color"), ("LANG", "C.UTF-8")]).envs(variables.iter().copied());
    let mut child = command.stdout(terminal.slave.try_clone().unwrap()).stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let mut screen = Vec::new();
    // Linux ends a terminal's output with an error.
    let _ = File::from(terminal.master).read_to_end(&mut screen);
    child.wait().unwrap();
    String::from_utf8(screen).unwrap().replace("\r\n", "\n")
}

#[test]
fn a_board_is_coloured_and_labelled() {
    let screen = on_terminal("solve 4", &[]);
    let lines: Vec<&str> = screen.lines().collect();
    assert!(lines[3].starts_with("1 \x1b[38;5;16;48;5;107m"), "a1 is dark: {screen:?}");
    assert_eq!((screen.matches('♛').count(), lines[4]), (4, "   a  b  c  d"));
    assert_eq!(on_terminal("solve 4", &[("NO_COLOR", "")]), screen);
}

#[test]
fn no_color_keeps_the_labels() {
    let plain = "4  .  Q  .  .\n3  .  .  .  Q\n2  Q  .  .  .\n1  .  .  Q  .\n   a  b  c  d\n";
    assert_eq!(on_terminal("solve 4", &[("NO_COLOR", "1")]), plain);
    assert_eq!(on_terminal("solve 4", &[("TERM", "dumb")]), plain);
}

#[test]
fn a_solution_is_drawn_on_its_regions() {
    let drawn = "  +-------+-------+
4 | A  [Q]| B   B |
  |   +---+       |
3 | A | C | B  [Q]|
  +---+   +---+   |
2 |[Q]  C | D | B |
  |   +---+   +---+
1 | C | D  [Q]  D |
  +---+-----------+
    a   b   c   d
";
    assert_eq!(on_terminal("solve AABB/ACBB/CCDB/CDDD", &[("NO_COLOR", "1")]), drawn);
    assert_eq!(on_terminal("solve AABB/ACBB/CCDB/CDDD", &[]).matches("m[♛]").count(), 4);
    assert_eq!(on_terminal("convert AABB/ACBB/CCDB/CDDD -f regions", &[]), "AABB\nACBB\nCCDB\nCDDD\n");
    assert!(on_terminal("solve 5 --torus", &[]).ends_with("(on the torus)\n"));
}

#[test]
fn other_formats_and_boards_too_wide_to_draw_stay_plain() {
    assert_eq!(on_terminal("solve 4 --format columns", &[]), "2 4 1 3\n");
    assert!(on_terminal("solve 40", &[]).starts_with(". Q . ."));
}

#[test]
fn an_animation_is_kept_off_the_screen() {
    assert!(
        on_terminal("trace 4 --format gif", &[]).ends_with("a GIF can't be shown here; name a file with --output\n")
    );
}

#[test]
fn a_long_count_shows_a_bar_unless_it_is_quiet() {
    let screen = on_terminal("count 24 --time-limit 2s", &[]);
    assert!(screen.contains("] ") && screen.matches("% done").count() > 1, "{screen:?}");
    assert!(on_terminal("count 24 --time-limit 600ms --quiet", &[]).starts_with("gave up"));
    assert_eq!(on_terminal("count 8", &[]), "92\n");
}

#[test]
fn interactive_takes_single_keys_and_restores_the_terminal() {
    for (extra, keys, status, boards) in [("", "; .", 0, 3), ("--time-limit 2s", "", 3, 1)] {
        let terminal = openpty(None, None).unwrap();
        let takes_lines =
            || tcgetattr(&terminal.slave).unwrap().local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO);
        let mut command = command(&format!("list 8 --interactive --format columns {extra}"));
        command.stdin(terminal.slave.try_clone().unwrap()).stdout(std::process::Stdio::piped());
        let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        while takes_lines() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        File::from(terminal.master.try_clone().unwrap()).write_all(keys.as_bytes()).unwrap();
        let ran = crate::run::Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, ran.stdout.lines().count(), takes_lines()), (status, boards, true));
    }
}
