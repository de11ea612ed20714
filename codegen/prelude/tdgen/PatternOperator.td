// What can stand at the head of a selection pattern.

#ifndef TDGEN_PATTERN_OPERATOR
#define TDGEN_PATTERN_OPERATOR

class SDNodeProperty;

class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}

#endif
