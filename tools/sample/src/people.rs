//! The people's walking sheets and faces.

use crate::draw::Draw;
use crate::palette::{
    BLOSSOM, BLUE, GOLD, INK, LEAF, PLASTER, RED, Ramp, SAND, STONE, WHITE, WOOD, lit, rgb,
};
use retile_model::{Bitmap, Rgba, Size, TRANSPARENT};

const FRAME: Size = Size::new(16, 20);
const SKIN: Ramp = [rgb(0x8a4a3e), rgb(0xd08f6e), rgb(0xeeb48c), rgb(0xfad0a8), rgb(0xffe6c8)];

/// `h` is hair, `s` skin, `c` the coat, `e` an eye and `b` the belt. Capitals are lighter.
const FRONT: &str = "...hhhhhh... ..hHHHHhhh.. .hHHhhhhhhh. .hhhhShhhhh. .hhSSSSSShh. .hSeSSSSeSh. ..SeSSSSeS.. \
    ...sSSSSs... ..cCCssCCc.. .cCCCCCCCcc. .ScCCCCCCcS. ..bbbbbbbb.. ..cCCCCCcc..";
const BACK: &str = "...hhhhhh... ..hHHHHhhh.. .hHHHhhhhhh. .hHhhhhhhhh. .hhhhhhhhhh. .hhhhhhhhhh. ..hhhhhhhh.. \
    ...shhhhs... ..cCCCCCCc.. .cCCCCCCCcc. .ScCCCCCCcS. ..bbbbbbbb.. ..cCCCCCcc..";
const LEFT: &str = "...hhhhhh... ..hHHHHhhh.. .hHHhhhhhhh. .hhShhhhhhh. ..SSSShhhhh. ..SeSSShhhh. ..SeSSSshh.. \
    ...SSSss.... ...cCCCCc... ...CCccCc... ...CCSSCc... ...bbbbbb... ...cCCCcc...";
/// The legs in each of a row's three frames.
const LEGS: [&str; 3] =
    ["...ll..bb... ...bb.......", "...ll..ll... ...bb..bb...", "...bb..ll... .......bb..."];
const LEGS_FROM_THE_SIDE: [&str; 3] =
    ["...ll..ll... ..bb....bb..", ".....ll..... ....bbb.....", "....llll.... ...bb..bb..."];

#[derive(Clone, Copy)]
pub struct Villager {
    pub name: &'static str,
    hair: Ramp,
    coat: Ramp,
    has_beard: bool,
    has_bun: bool,
}

const fn villager(name: &'static str, hair: Ramp, coat: Ramp) -> Villager {
    Villager { name, hair, coat, has_beard: false, has_bun: false }
}

pub const WREN: Villager = villager("Wren", GOLD, BLUE);
pub const MILLER: Villager = Villager { has_beard: true, ..villager("Miller Odo", WOOD, PLASTER) };
pub const PEDLAR: Villager = villager("Pedlar Fen", RED, LEAF);
pub const GRAN: Villager =
    Villager { has_bun: true, ..villager("Gran", [STONE[1], STONE[2], STONE[3], STONE[4], WHITE], BLOSSOM) };

impl Villager {
    fn colour(self, letter: u8, row: i32) -> Rgba {
        match letter {
            b's' | b'S' if self.has_beard && (7..9).contains(&row) => self.hair[2],
            b'h' => self.hair[2],
            b'H' => self.hair[3],
            b's' => SKIN[2],
            b'S' => SKIN[3],
            b'c' => self.coat[2],
            b'C' => self.coat[3],
            b'b' => WOOD[1],
            b'l' => STONE[1],
            b'e' => INK,
            _ => TRANSPARENT,
        }
    }

    fn frame(self, body: &str, legs: &str, is_mirrored: bool) -> Bitmap {
        let rows = Vec::from_iter(body.split_whitespace().chain(legs.split_whitespace()).map(str::as_bytes));
        let mut frame = Bitmap::new(FRAME);
        if self.has_bun {
            frame.ball((8.0, 2.6), (2.2, 1.8), self.hair);
        }
        frame.paint(|x, y| {
            let column = usize::try_from(if is_mirrored { 13 - x } else { x - 2 }).ok()?;
            let letter = *rows.get(usize::try_from(y - 3).ok()?)?.get(column)?;
            (letter != b'.').then(|| self.colour(letter, y - 3))
        });
        frame.outline(INK);
        frame.ground((8.0, 18.0), (6.0, 2.0));
        frame
    }

    /// Three frames of a walk in each of four rows: down, left, right and up.
    pub fn sheet(self) -> Bitmap {
        let mut sheet = Bitmap::new(Size::new(3 * FRAME.width, 4 * FRAME.height));
        let rows = [
            (FRONT, LEGS, false),
            (LEFT, LEGS_FROM_THE_SIDE, false),
            (LEFT, LEGS_FROM_THE_SIDE, true),
            (BACK, LEGS, false),
        ];
        for ((body, all_legs, is_mirrored), row) in rows.into_iter().zip(0..) {
            for (legs, column) in all_legs.into_iter().zip(0..) {
                sheet.lay(
                    &self.frame(body, legs, is_mirrored),
                    column * FRAME.width as i32,
                    row * FRAME.height as i32,
                );
            }
        }
        sheet
    }

    pub fn face(self) -> Bitmap {
        let mut face = Bitmap::new(Size::square(32));
        if self.has_bun {
            face.ball((16.0, 4.5), (4.5, 3.5), self.hair);
        }
        face.ball((16.0, 33.0), (13.0, 8.0), self.coat);
        face.ball((16.0, 15.0), (11.0, 11.0), self.hair);
        face.bar(13..19, 23..28, SKIN[2]);
        face.oval((16.0, 17.5), (8.5, 8.0), |u, v| SKIN[if u + 0.6 * v > 0.75 { 2 } else { 3 }]);
        // The fringe hangs in locks of three pixels.
        let fringe =
            |x: i32, y: i32| (8..24).contains(&x) && (8..11 + (x + 1) % 3 + (x - 14).abs() / 4).contains(&y);
        face.paint(|x, y| fringe(x, y).then(|| lit(self.hair, 3.4 - x as f32 / 18.0)));
        for x in [11, 19] {
            face.bar(x..x + 2, 16..19, INK);
            face.dot(x, 16, WHITE);
        }
        [9, 21].into_iter().for_each(|x| face.bar(x..x + 2, 20..21, BLOSSOM[3]));
        if self.has_beard {
            face.ball((16.0, 24.5), (7.5, 4.5), self.hair);
        }
        face.bar(15..17, 23..24, if self.has_beard { INK } else { RED[1] });
        [14, 17].into_iter().for_each(|x| face.dot(x, 22, if self.has_beard { INK } else { RED[1] }));
        face.outline(INK);
        let mut framed = Bitmap::filled(face.size(), SAND[3]);
        framed.lay(&face, 0, 0);
        framed
    }
}
