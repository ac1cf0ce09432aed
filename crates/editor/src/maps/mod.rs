//! Editing maps: layers, tools, codes, structures, parallax and the walk test.
