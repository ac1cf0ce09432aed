use crate::harbour::*;
use retile_model::{Bitmap, Image, Rgb, Size, SourceFormat, Story};
use retile_story::State;
use retile_story::text::{Codes, Colour, Cue, Palette, Piece};

fn story(format: SourceFormat) -> Story {
    Story { format, ..(*harbour().stories[0]).clone() }
}

#[test]
fn each_version_has_its_own_codes() {
    use SourceFormat::*;
    for (format, raw, shown) in [
        (MakerMv, r"\P[1] pays \v[1]\G.\! a\\b \I[3]\FS[20]x<center>y<3>", r"Mira pays 1G. a\b xy<3>"),
        (MakerMv, r"\N[\V[1]] has \ii[1]\LSOFF.<br>Yes", "Mira has Potion.\nYes"),
        (MakerMv, r"\nc<\c[4]\N[1]>Hello", "Mira: Hello"),
        (MakerVxAce, r"\name[Old man]\{Hm\}\.\|\^", "Old man: Hm"),
        (MakerVx, r"\GPay \x", r"Pay \x"),
        (MakerXp, r"\bHi \PN!\nBye\wtnp[9] \N[1]", "Hi [Player]!\nBye Mira"),
        (MakerXp, "Where?\\ch[1,-1,Mart,Day \nCare,\nHome]", "Where?\n• Mart\n• Day Care\n• Home"),
        (MakerXp, "So...\\1 <o=128>pale</o>\n\n<outln2>x", "So... pale\n\nx"),
        (Maker2000, r"\S[5]\N[0]\_<b>\$\c[2]go", "Mira <b>go"),
    ] {
        let story = story(format);
        let mut state = State::new_game(Some(&story));
        state.set_variable(1, 1);
        assert_eq!(Codes::new(Some(&story), Some(&state)).message(&message(raw)).to_string(), shown);
    }
    assert_eq!(
        Codes::new(Some(&story(MakerMv)), Option::None).plain(r"\V[1] and \V[7]"),
        "[Loot] and [Variable 7]"
    );
}

#[test]
fn a_colour_lasts_into_the_next_line_and_comes_from_the_window_skin() {
    let shown = Codes::new(None, None).message(&message("a\\C[2]b\\.\nc\\C[0]d"));
    let colours = shown.lines.iter().flat_map(|line| &line.0).map(|piece| match piece {
        Piece::Text { style, .. } => Ok(style.colour),
        other => Err(other.clone()),
    });
    let (normal, red) = (Ok(Colour::Normal), Ok(Colour::Numbered(2)));
    let pause = Err(Piece::Cue(Cue::Pause { milliseconds: 250 }));
    assert_eq!(Vec::from_iter(colours), [normal.clone(), red.clone(), pause, red, normal]);

    let (mut game, mut story) = (harbour(), story(SourceFormat::MakerMv));
    assert_eq!(Palette::of(&game, Some(&story)).colour(Colour::Numbered(2)), Rgb([0xff, 0x78, 0x4c]));
    let skin = Bitmap::from_fn(Size::square(192), |at| [at.x as u8, at.y as u8, 0, 255]);
    story.window = Some(game.add_image(Image::new(skin)));
    assert_eq!(Palette::of(&game, Some(&story)).colour(Colour::Numbered(9)), Rgb([114, 162, 0]));
}

#[test]
fn broken_codes_and_calls_are_read_without_a_panic() {
    let parts = [
        "\\",
        "\\N",
        "\\V",
        "\\n<",
        "[",
        "]",
        "<",
        ">",
        "(",
        ")",
        "1",
        "é",
        "語",
        "\"",
        ":",
        "pbItemBall",
        "\n",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for format in [SourceFormat::Maker2000, SourceFormat::MakerXp, SourceFormat::MakerMv] {
        let story = story(format);
        for _ in 0..2000 {
            let text = String::from_iter((0..12).map(|_| parts[random.usize(..parts.len())]));
            let plain = Codes::new(Some(&story), None).plain(&text);
            assert!(text.contains(['\\', '\n']) || plain == text, "{text}");
            assert!(retile_story::calls::calls(&text).len() <= text.matches("pbItemBall").count());
        }
    }
}
