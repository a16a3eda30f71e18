# `make static` builds $(STATIC)/dflint, which needs no other file. It is linked with musl, since a
# static glibc still loads modules to convert UTF-16.
STATIC := $(BUILD)/static
STATIC_CFLAGS := -O2 -ffunction-sections -fdata-sections
STATIC_JANSSON := $(BUILD)/third-party/jansson
STATIC_MIMALLOC := $(BUILD)/third-party/mimalloc
# musl's own versions of these are slow on short texts. LLVM's C library has them one to a file.
LLVM_LIBC := /usr/lib/llvm-19/lib/libllvmlibc.a
LLVM_FUNCTIONS := $(patsubst %,$(STATIC)/llvm/%.cpp.o,memcmp memcpy memmove memset)
STATIC_OBJECTS := $(STATIC)/mimalloc.o $(STATIC)/memchr.o $(LLVM_FUNCTIONS)
STATIC_LDFLAGS := -static -s -Wl,--gc-sections -L$(STATIC)/jansson $(STATIC_OBJECTS)
STATIC_CPPFLAGS := -isystem $(STATIC)/jansson -isystem $(STATIC_JANSSON)/src

.PHONY: static
static: $(STATIC)/jansson/libjansson.a $(STATIC_OBJECTS) $(GENERATED_SOURCES)
	+@$(SUBMAKE) BUILD=$(STATIC) GENERATED=$(GENERATED) CC=musl-gcc CFLAGS='$(STATIC_CFLAGS)' \
		CPPFLAGS='$(STATIC_CPPFLAGS)' LDFLAGS='$(STATIC_LDFLAGS)' LDLIBS= $(STATIC)/dflint
	@mkdir -p $(STATIC)/licences
	cp $(STATIC_JANSSON)/LICENSE $(STATIC)/licences/jansson.txt
	cp $(STATIC_MIMALLOC)/LICENSE $(STATIC)/licences/mimalloc.txt
	cp /usr/share/doc/musl-dev/copyright $(STATIC)/licences/musl.txt
	cat /usr/share/doc/libllvmlibc-19-dev/copyright /usr/share/common-licenses/Apache-2.0 \
		> $(STATIC)/licences/llvm-libc.txt

$(LLVM_FUNCTIONS):
	@$(NEED) static
	@mkdir -p $(@D)
	cd $(@D) && $(AR) x $(LLVM_LIBC) $(@F)

$(STATIC)/memchr.o: .ci/release/memchr.c src/base/bytes.h
	@$(NEED) static
	@mkdir -p $(@D)
	musl-gcc $(STATIC_CFLAGS) $(WARNINGS) -Werror -Isrc -Dstatic_memchr=memchr -c $< -o $@

$(STATIC)/jansson/libjansson.a: $(STATIC_JANSSON)
	@$(NEED) static
	@mkdir -p $(@D)
	sed 's/@json_inline@/inline/; s/@json_have_localeconv@/0/; s/@json_have_[a-z_]*@/1/' \
		$</src/jansson_config.h.in > $(@D)/jansson_config.h
	printf '#define %s 1\n' USE_URANDOM HAVE_ATOMIC_BUILTINS \
		$(patsubst %,HAVE_%_H,STDINT UNISTD FCNTL SYS_TYPES SYS_STAT) > $(@D)/jansson_private_config.h
	cd $(@D) && musl-gcc $(STATIC_CFLAGS) -w -I. -DHAVE_CONFIG_H -c '$(abspath $<)'/src/*.c
	$(AR) rcs $@ $(@D)/*.o

$(STATIC_MIMALLOC):
	sh .ci/release/debian-source $(@F) $@

# musl's own allocator spends its time on one lock and on handing pages back to the kernel.
$(STATIC)/mimalloc.o: $(STATIC_MIMALLOC) .ci/release/allocator.c
	@$(NEED) static
	@mkdir -p $(@D)
	musl-gcc $(STATIC_CFLAGS) -w -DNDEBUG -DMI_MALLOC_OVERRIDE -fno-builtin-malloc -I$</include \
		-I$</src -c .ci/release/allocator.c -o $@
