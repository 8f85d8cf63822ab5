#include <pathlab/experiments/harness.hpp>

int main(int argc, char** argv) { return pathlab::main(argc, argv); }
