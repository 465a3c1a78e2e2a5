#pragma once

// An installation has that header itself in this place.
#include "core/base/result.h"
