#pragma once

#include "widgets/panels/form.h"

namespace merlon {

// The inspector's fields for the details of an action. Each row shows only where it has a meaning or a value.

/// A number for each argument, and beside it a list, a lock or a colour, as its type has.
void addArgumentFields(Form<Wall>& form);
/// Those of the thing's action, and without one those of its type.
void addArgumentFields(Form<Object>& form);

/// A list for each of the options that a generalised action has in its number.
void addGeneralisedFields(Form<Wall>& form);

/// A check box or a list for each of the parts that a sector's effect can be put together from.
void addEffectFields(Form<Sector>& form);

}  // namespace merlon
