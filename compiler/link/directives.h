// The lines that start with `#`, in naga_oil's dialect and in C-style files.

#pragma once

#include "compiler/link/linking.h"

namespace shadestep::linking {

// Applies `#if` and its kin, `#define`, `#NAME` and `#{NAME}`. Lines with `#import` and
// `#define_import_path` are left for the module linker.
MappedText apply_oil_conditions(Linking& linking, const MappedText& text, bool is_root);

// Applies `#include`, `#import`, `#define`, `#undef`, and `#if` and its kin.
MappedText preprocess_c(Linking& linking, const MappedText& text);

}  // namespace shadestep::linking
