# See run_in_msvc_mode in tests/cross/run. CMake cannot compile for one ABI and link for another.
mingw := x86_64-w64-mingw32-gcc
includes := -Iinclude -Ilib
clang := clang --target=x86_64-pc-windows-msvc -std=c11 -O2 -Wall -Wextra -Wconversion -Werror \
         $(includes) -idirafter /usr/x86_64-w64-mingw32/include -include tests/cross/mingw_headers.h
library := $(patsubst %.c,%.o,$(wildcard lib/*/*.c))
headers := $(wildcard tests/cross/*.h include/replan/*.h lib/*/*.h lib/*/*.inc)
support := $(patsubst %.c,$(out)/%.o,$(wildcard tests/support/*.c))

# Without __clang__, these take MSVC's own branches, with the options that stand for its /arch.
as_msvc := lib/field/kernel_avx2.o lib/field/kernel_avx512.o lib/base/processor.o
$(out)/msvc/lib/field/kernel_avx2.o: arch := -mavx2
$(out)/msvc/lib/field/kernel_avx512.o: arch := -mavx512f
$(out)/msvc/lib/base/processor.o: arch := -mxsave

objects_clang := $(library:%=$(out)/clang/%)
objects_msvc := $(as_msvc:%=$(out)/msvc/%) $(filter-out $(as_msvc:%=$(out)/clang/%),$(objects_clang))

.SECONDARY:
.SECONDEXPANSION:
all: test-clang test-msvc

test-%: $(out)/%/kernels.exe $(out)/%/lockstep.exe
	wine $(out)/$*/kernels.exe | grep -F 'OK ] avx2_agrees'
	wine $(out)/$*/lockstep.exe 'every_kernel*'

$(out)/clang/%.o: %.c $(headers)
	mkdir -p $(@D) && $(clang) -c $< -o $@

$(out)/msvc/%.o: %.c $(headers)
	mkdir -p $(@D) && $(clang) -U__clang__ $(arch) -c $< -o $@

$(out)/tests/%.o: tests/%.c $(headers) $(wildcard tests/support/*.h)
	mkdir -p $(@D) && $(mingw) -O1 $(includes) -Itests $$(pkg-config --cflags cmocka) -c $< -o $@

# MSVC's name for the stack probe is not MinGW's.
link = $(mingw) $^ $$(pkg-config --libs cmocka) -pthread -o $@ \
       -Wl,--defsym=__chkstk=___chkstk_ms,--undefined=___chkstk_ms

$(out)/%/kernels.exe: $(out)/tests/kernels/kernels.o $(support) $$(objects_$$*)
	$(link)

$(out)/%/lockstep.exe: $(out)/tests/property/lockstep.o $(support) $$(objects_$$*)
	$(link)
