# A Cortex-M4F with no operating system.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
set(processor "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard")
set(CMAKE_C_FLAGS_INIT
    "${processor} -fshort-enums -ffunction-sections -fdata-sections -isystem /usr/include/newlib")
# gcc knows which of newlib's builds suits the processor.
set(CMAKE_C_LINK_EXECUTABLE
    "arm-none-eabi-gcc ${processor} <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
