find_package(CLI11 REQUIRED)

shadestep_layer()
shadestep_batches(shadestep_app)
shadestep_optimise_lightly(shadestep_app)
shadestep_declare_files(commands Subcommand _command shadestep::commands commands.h)
target_compile_definitions(shadestep_app PRIVATE SHADESTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(shadestep_app PUBLIC shadestep_ui PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_executable(shadestep main.cpp)
target_link_libraries(shadestep PRIVATE shadestep_app)
shadestep_warnings(shadestep)
