<?xml version="1.0"?>
<!-- A small arm with two common faults, for 'massprop check' and 'massprop fix' to find. -->
<robot name="arm">
  <link name="base">
    <inertial>
      <origin xyz="0 0 0.04"/>
      <mass value="3"/>
      <inertia ixx="0.0091" ixy="0" ixz="0" iyy="0.0091" iyz="0" izz="0.015"/>
    </inertial>
    <collision>
      <origin xyz="0 0 0.04"/>
      <geometry><cylinder radius="0.1" length="0.08"/></geometry>
    </collision>
  </link>
  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.2"/>
      <mass value="1.5"/>
      <inertia ixx="20450" ixy="0" ixz="0" iyy="20312" iyz="0" izz="762"/>
    </inertial>
    <collision>
      <origin xyz="0 0 0.2"/>
      <geometry><box size="0.05 0.06 0.4"/></geometry>
    </collision>
  </link>
  <link name="forearm">
    <inertial>
      <origin xyz="0.15 0 0"/>
      <mass value="0.8"/>
      <inertia ixx="0.00025" ixy="0" ixz="0" iyy="0.0061" iyz="0" izz="0.061"/>
    </inertial>
    <collision>
      <origin xyz="0.15 0 0" rpy="0 1.5707963268 0"/>
      <geometry><cylinder radius="0.025" length="0.3"/></geometry>
    </collision>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="1.5" effort="40" velocity="2"/>
  </joint>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/>
    <child link="forearm"/>
    <origin xyz="0 0.055 0.4"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.5" upper="1" effort="20" velocity="2"/>
  </joint>
</robot>
