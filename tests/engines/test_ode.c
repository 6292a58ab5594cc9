#include "engines/scenarios.h"

void add_tests(TCase *tests)
{
    add_scenarios(tests, &ODE_ENGINE);
}
