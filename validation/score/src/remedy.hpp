#pragma once

// Examples of the setting `columns` for messages. Each is right for the file that it is given for.

#include "blasius/validation/check.hpp"

namespace blasius::validation::detail {

/// The file's columns as they were taken, but with some as other quantities or, for nothing, left
/// out.
Setting columns_with(const Samples& samples,
                     const std::map<Quantity, std::optional<Quantity>>& changes);

/// To follow the reader's doubt: how to name the columns, with an example if the reference bears
/// one out.
Message how_to_name(const Samples& samples, const CheckOptions& options, const Truth& truth);

/// Throws InvalidInput if columns that were taken by position are plainly something else.
void require_positions_plausible(const Samples& samples, const CheckOptions& options,
                                 const Truth& truth);

/// Throws InvalidInput, naming them, for columns whose meaning is unclear.
[[noreturn]] void refuse_unclear(const Samples& samples, const CheckOptions& options,
                                 const Truth& truth);

}  // namespace blasius::validation::detail
