#pragma once

namespace myxo::test {

// A catalogue of made-up shapes, with a repeated code, odd codes, and a creature that is never scaled.
inline constexpr const char* small_catalogue = R"json([
{"code":">1","name":"class: Shapes","cname":""},
{"code":">2","name":"order: Hooks","cname":""},
{"code":"H1","name":"Long hook","cname":"鉤","params":{"R":4,"T":10,"b":"1","m":0.3,"s":0.2,"kn":1,"gn":1},"cells":"6o$o!"},
{"code":"H1","name":"Short hook","params":{"R":5,"T":4,"b":"1,5/12","m":0.25,"s":0.1,"kn":2,"gn":2},"cells":"yOpA2$.X!"},
{"code":">2","name":"order: Others","cname":""},
{"code":"[B,2+?]","name":"Block","params":{"R":3,"T":5,"b":"1","m":0.4,"s":0.3,"kn":3,"gn":3},"cells":"2o$2o!"},
{"code":"~bar","name":"Blinker (period 2)","params":{"R":2,"T":1,"b":"1","m":0.35,"s":0.07,"kn":4,"gn":3},"cells":"3o!"}
])json";

}  // namespace myxo::test
