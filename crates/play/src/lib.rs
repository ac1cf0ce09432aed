//! Plays a game's story. Time, keys and chance are passed in.
