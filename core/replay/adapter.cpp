#include "core/replay/adapter.hpp"
