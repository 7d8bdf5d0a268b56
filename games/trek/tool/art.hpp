#pragma once

#include <string>

namespace alto::trek {

// C source that defines the sprites of screen/art.h. Every one is computed from a shape described in art.cpp.
std::string art_source();

}  // namespace alto::trek
