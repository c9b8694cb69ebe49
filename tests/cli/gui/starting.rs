use std::net::TcpListener;

use super::server::Server;
use crate::run::{command, queens};

#[test]
fn it_serves_the_page_on_loopback_from_any_folder() {
    let (folder, mut gui) = (tempfile::tempdir().unwrap(), command("gui --no-open --port 0"));
    gui.current_dir(folder.path());
    let server = Server::of(gui);
    assert!(server.address.starts_with("http://127.0.0.1:"), "{}", server.address);
    let page = server.agent.get(&server.address).call().unwrap().body_mut().read_to_string().unwrap();
    let files: Vec<_> = page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(files.contains(&"src/main.js") && files.contains(&"page.css"));
    for file in files.iter().filter(|file| !file.starts_with('#')) {
        assert_eq!(server.agent.get(server.url(file)).call().unwrap().status(), 200, "{file}");
    }
}

#[test]
fn it_moves_off_the_default_port_but_not_off_one_that_was_asked_for() {
    // If this fails, something else has the port, which serves as well.
    let _taken = TcpListener::bind("127.0.0.1:8892");
    let server = Server::of(command("gui --no-open"));
    assert_ne!(server.authority(), "127.0.0.1:8892");
    assert_eq!(server.agent.get(&server.address).call().unwrap().status(), 200);

    let port = server.authority().rsplit(':').next().unwrap();
    queens(&format!("gui --no-open --port {port}")).fails(2, &format!("can't listen on port {port} of 127.0.0.1"));
}

#[test]
fn a_board_goes_into_the_address() {
    let link = |arguments| Server::start(arguments).address.split_once('#').unwrap().1.to_owned();
    assert_eq!(link("8 --place b4,d5 --block a1"), "view=play&n=8&queens=d5,b4&blocked=a1");
    assert_eq!(
        link(r#"'{"n":30,"queens":[[1,28]],"diagonals":{"sum":[4],"difference":[-2,0]}}'"#),
        "view=play&n=30&queens=ab30&sums=4&differences=-2,0"
    );
}

#[test]
fn a_board_that_cannot_be_shown_is_refused_before_serving() {
    queens("gui --no-open --port 0 65").fails(2, "a size from 1 to 64, and this board's is 65");
    queens("gui --no-open --port 0 0").fails(2, "a size from 1 to 64");
    queens("gui --no-open --port 0 missing.txt").fails(2, "no file has that name");
    queens("gui --no-open --port 0 --place b4").fails(2, "give one too");
    queens("gui --no-open --port 70000").fails(2, "--port");
}

#[cfg(target_os = "linux")]
#[test]
fn it_opens_its_address_in_a_browser() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (opener, opened) = (folder.path().join("xdg-open"), folder.path().join("opened"));
    std::fs::write(&opener, format!("#!/bin/sh\necho \"$1\" > '{}'\n", opened.display())).unwrap();
    std::fs::set_permissions(&opener, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut gui = command("gui --port 0 5");
    gui.env("PATH", folder.path());
    let server = Server::of(gui);
    let written = (0..600).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        std::fs::read_to_string(&opened).ok().filter(|text| text.ends_with('\n'))
    });
    assert_eq!(written, Some(format!("{}\n", server.address)));
}
