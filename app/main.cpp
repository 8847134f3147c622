#include "app/commands/all.h"
#include "compiler/system/process.h"

int main(int argc, char** argv) {
  shadestep::system::prepare_process();
  return static_cast<int>(shadestep::run_command_line(shadestep::commands::all(), argc, argv));
}
