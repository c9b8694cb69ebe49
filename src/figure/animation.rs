//! An animated GIF, in the shape of a slide: a frame for each step, with its sentence beside the board.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::palette::Palette;
use super::still::Still;
use super::words::{paragraph, text};
use crate::board::Board;
use crate::control::Control;
use crate::notation::picture::raster;
use crate::notation::picture::scene::{LABEL, Scene};

/// The scene's size. It has twice as many pixels each way.
const WIDTH: u16 = 480;
const HEIGHT: u16 = 270;
const SIDE: u64 = 234;

/// In hundredths of a second. A long run goes faster, to last about a minute.
const RUN: usize = 6000;
const QUICKEST: usize = 10;
const SLOWEST: usize = 120;
const REST: u16 = 300;

/// The transparent index, past the palette's colours.
const UNCHANGED: u8 = u8::MAX;

pub(super) fn write(
    output: &mut impl Write,
    stills: &[Still],
    board: &Board,
    title: &str,
    control: Control<'_>,
) -> io::Result<()> {
    let (mut palette, mut shown) = (Palette::new(), None);
    let mut encoder =
        Encoder::new(output, 2 * WIDTH, 2 * HEIGHT, palette.colours.as_flattened()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let pace = (RUN / stills.len()).clamp(QUICKEST, SLOWEST) as u16;
    for (index, still) in stills.iter().enumerate() {
        control.report(index as f64 / stills.len() as f64);
        control.check().map_err(|_| io::ErrorKind::Interrupted)?;
        let next = raster::pixels(&scene(still, board, title))?;
        let delay = if still.is_solution() || index + 1 == stills.len() { REST } else { pace };
        encoder
            .write_frame(&Frame { delay, ..change(shown.as_ref(), &next, &mut palette) })
            .map_err(io::Error::other)?;
        shown = Some(next);
    }
    Ok(())
}

fn scene(still: &Still, board: &Board, title: &str) -> Scene {
    let (side, left) = ((SIDE - SIDE % board.size().max(1)) as f32, SIDE as f32 + 42.0);
    let mut shapes = vec![still.heading((left, 32.0), 20.0), text((left, 246.0), 10.0, LABEL, title)];
    still.draw(&mut shapes, board, (26.0, 13.0), side, 11.0);
    paragraph(&mut shapes, (left, 60.0), f32::from(WIDTH) - left - 10.0, 15.0, &still.sentence());
    Scene { width: WIDTH.into(), height: HEIGHT.into(), shapes }
}

/// The least rectangle that holds the pixels that differ, with the others left transparent.
fn change(old: Option<&Pixmap>, new: &Pixmap, palette: &mut Palette) -> Frame<'static> {
    let (width, height) = (new.width() as usize, new.height() as usize);
    let (mut indices, [mut left, mut top, mut right, mut foot]) =
        (vec![UNCHANGED; width * height], [width, height, 0, 0]);
    let old_row = |y: usize| old.map(|old| &old.data()[4 * width * y..][..4 * width]);
    for (y, row) in new.data().chunks(4 * width).enumerate().filter(|&(y, row)| old_row(y) != Some(row)) {
        let before = old_row(y).map(|row| row.as_chunks::<4>().0);
        for (x, &pixel @ [red, green, blue, _]) in row.as_chunks().0.iter().enumerate() {
            if before.is_none_or(|before| before[x] != pixel) {
                indices[y * width + x] = palette.index_of([red, green, blue]);
                [left, top, right, foot] = [left.min(x), top.min(y), right.max(x), y];
            }
        }
    }
    // Each frame has another number, so there is always a change.
    let rows: Vec<&[u8]> = (top..=foot).map(|y| &indices[y * width..][left..=right]).collect();
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: rows.len() as u16,
        dispose: DisposalMethod::Keep,
        transparent: old.map(|_| UNCHANGED),
        buffer: rows.concat().into(),
        ..Frame::default()
    }
}
