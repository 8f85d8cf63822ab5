# Run as a script: writes OUTPUT, a C++ file with the digest of SETTINGS and of the files that
# INPUTS lists. Where the checkout lies plays no part.
file(READ "${INPUTS}" files)
string(STRIP "${files}" files)
set(parts "${SETTINGS}")
foreach(file IN LISTS files)
  file(SHA256 "${file}" part)
  string(APPEND parts "${part}")
endforeach()
string(SHA256 digest "${parts}")

file(WRITE "${OUTPUT}" "namespace pathlab::detail {
const char* library_digest() { return \"${digest}\"; }
}
")
