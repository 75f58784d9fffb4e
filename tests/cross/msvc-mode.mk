# See run_in_msvc_mode in tests/cross/run. CMake cannot compile for one ABI and link for another.
mingw := clang-22 --target=x86_64-w64-mingw32 -std=gnu23
includes := -Iinclude -Ilib
clang := clang-22 --target=x86_64-pc-windows-msvc -std=c23 -O2 -Wall -Wextra -Wconversion -Werror \
         $(includes) -idirafter /usr/x86_64-w64-mingw32/include -include tests/cross/mingw_headers.h
library := $(patsubst %.c,$(out)/%.o,$(wildcard lib/*/*.c))
headers := $(wildcard tests/cross/*.h include/replan/*.h lib/*/*.h lib/*/*.inc)
support := $(patsubst %.c,$(out)/%.o,$(wildcard tests/support/*.c))

.SECONDARY:
test: $(out)/kernels.exe $(out)/lockstep.exe
	wine $(out)/kernels.exe | grep -F 'OK ] avx2_agrees'
	wine $(out)/lockstep.exe 'every_kernel*'

$(out)/lib/%.o: lib/%.c $(headers)
	mkdir -p $(@D) && $(clang) -c $< -o $@

$(out)/tests/%.o: tests/%.c $(headers) $(wildcard tests/support/*.h)
	mkdir -p $(@D) && $(mingw) -O1 $(includes) -Itests $$(pkg-config --cflags cmocka) -c $< -o $@

# MSVC's name for the stack probe is not MinGW's.
link = $(mingw) $^ $$(pkg-config --libs cmocka) -pthread -o $@ \
       -Wl,--defsym=__chkstk=___chkstk_ms,--undefined=___chkstk_ms

$(out)/kernels.exe: $(out)/tests/kernels/kernels.o $(support) $(library)
	$(link)

$(out)/lockstep.exe: $(out)/tests/property/lockstep.o $(support) $(library)
	$(link)
