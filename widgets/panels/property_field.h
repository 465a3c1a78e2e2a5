#pragma once

#include "widgets/panels/form.h"

namespace merlon {

/// Adds the field that suits a property of a component of that type.
void addPropertyField(Form<Extras>& form, const std::string& type, const PropertyType& property);

}  // namespace merlon
