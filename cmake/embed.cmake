# Builds files into `target`, so that the program runs from any folder. This defines `getter`, the function that
# lists them, which `header` declares.
# Each entry is a path from the project's root, or NAME=PATH for a file that lies elsewhere.
function(myxo_embed target header getter)
  set(blobs "")
  set(rows "")
  set(paths "")
  foreach(entry IN LISTS ARGN)
    if(entry MATCHES "^([^=]+)=(.+)$")
      set(name "${CMAKE_MATCH_1}")
      set(path "${CMAKE_MATCH_2}")
    else()
      set(name "${entry}")
      set(path "${PROJECT_SOURCE_DIR}/${entry}")
    endif()
    string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n${symbol}_end: .popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "      {\"${name}\", {${symbol}, ${symbol}_end}},\n")
    list(APPEND paths "${path}")
  endforeach()

  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "@header@"

@blobs@
std::span<const myxo::EmbeddedFile> @getter@() {
  static const EmbeddedFile files[] = {
@rows@  };
  return files;
}
]])
  # In a unity file it would lose these dependencies.
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}" SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Adds a font from the system's packages to the list `entries`, as fonts/NAME.
function(myxo_find_font entries name package)
  find_file(MYXO_FONT_${name} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/inter truetype/font-awesome truetype/jetbrains-mono)
  if(NOT MYXO_FONT_${name})
    message(FATAL_ERROR "The font ${ARGV3} is missing. Install ${package}, or set MYXO_FONT_${name}.")
  endif()
  set(${entries} ${${entries}} "fonts/${name}=${MYXO_FONT_${name}}" PARENT_SCOPE)
endfunction()
